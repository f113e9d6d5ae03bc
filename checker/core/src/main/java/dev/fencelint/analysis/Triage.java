package dev.fencelint.analysis;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells, with no inlining, that the default rules can find nothing in a file.
 *
 * <p>Every default finding needs an atomic access, a fence, a lock, a library's hand-off, a mutable
 * static, an annotation, a cached hash code or a loop that may spin. It must be in code that could
 * be inlined into the file, or into a file that declares one of the variables accessed there. A
 * rule that starts from anything else must add it here or in {@link Outline}.
 */
final class Triage {
  private final Program program;
  private final Callees callees;
  private final Map<MethodRef, Outline> outlines = new HashMap<>();
  private final Map<Unit, Boolean> showingThreads = new HashMap<>();
  private final Map<TypeRef, Boolean> sharingOwners = new HashMap<>();

  Triage(Program program, Callees callees) {
    this.program = program;
    this.callees = callees;
  }

  boolean isQuiet(Unit unit) {
    if (showingThreads.getOrDefault(unit, false)) {
      return false;
    }
    Reach reach = new Reach(unit.bodies());
    if (showsThreads(unit, reach) || inheritsContract(unit)) {
      return false;
    }
    for (Body body : reach.bodies.values()) {
      for (List<Call> eachRound : outline(body).loops) {
        // A call that stays out of view may be what ends the loop.
        if (reach.inlinable.containsAll(eachRound)) {
          return false;
        }
      }
      for (TypeRef owner : outline(body).owners) {
        if (mayShareFields(owner)) {
          return false;
        }
      }
    }
    return true;
  }

  static boolean speaksOfThreads(Set<String> annotations) {
    for (String name : annotations) {
      if (Sharing.SHARED_FIELD.contains(name)
          || Locks.HOLDING.contains(name)
          || Contract.isNamed(name)) {
        return true;
      }
    }
    return false;
  }

  private boolean mayShareFields(TypeRef owner) {
    Boolean known = sharingOwners.get(owner);
    if (known == null) {
      Unit unit = program.unit(owner).orElse(null);
      known = unit != null && showsThreads(unit);
      for (String name : program.type(owner).map(TypeInfo::annotations).orElse(Set.of())) {
        known |= Sharing.SHARED_CLASS.contains(name);
      }
      sharingOwners.put(owner, known);
    }
    return known;
  }

  private boolean showsThreads(Unit unit) {
    Boolean known = showingThreads.get(unit);
    return known != null ? known : showsThreads(unit, new Reach(unit.bodies()));
  }

  private boolean showsThreads(Unit unit, Reach reach) {
    boolean shows = reach.showsThreads || reach.mayCacheHashCode();
    showingThreads.put(unit, shows);
    return shows;
  }

  private boolean inheritsContract(Unit unit) {
    for (TypeRef type : unit.types()) {
      for (TypeRef supertype : program.supertypes(type)) {
        Optional<TypeInfo> info =
            supertype.isPlatform() ? Optional.empty() : program.type(supertype);
        for (MethodRef method : info.map(TypeInfo::methods).orElse(List.of())) {
          if (speaksOfThreads(method.annotations())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private Outline outline(Body body) {
    return outlines.computeIfAbsent(body.method(), method -> new Outline(body));
  }

  /**
   * The bodies that could be inlined into some of one file's, as far as the first that shows
   * threads. A virtual call is taken to meet every class that any of them knows a value to have.
   */
  private final class Reach {
    private final Map<MethodRef, Body> bodies = new HashMap<>();
    private final Map<MethodRef, List<Body>> called = new HashMap<>();
    private final Set<Call> inlinable = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Body> pending = new ArrayDeque<>();
    private final Set<TypeRef> receivers = new HashSet<>();
    private final Map<TypeRef, List<TypeRef>> receiversBySupertype = new HashMap<>();
    private final Map<TypeRef, List<Virtual>> callsByReceiverType = new HashMap<>();
    private final Collection<Body> roots;
    private boolean showsThreads;

    private record Virtual(Body caller, Call call) {}

    Reach(Collection<Body> roots) {
      this.roots = roots;
      for (Body root : roots) {
        add(root);
        addReceiver(root.method().owner());
      }
      while (!showsThreads && !pending.isEmpty()) {
        visit(pending.remove());
      }
    }

    /** Whether a {@code hashCode} method may set a field, itself or in a callee. */
    boolean mayCacheHashCode() {
      Set<MethodRef> seen = new HashSet<>();
      Deque<Body> inside = new ArrayDeque<>();
      for (Body body : bodies.values()) {
        if (Sharing.isHashCode(body.method())) {
          inside.add(body);
        }
      }
      while (!inside.isEmpty()) {
        Body body = inside.remove();
        if (seen.add(body.method())) {
          if (outline(body).writesPrimitiveField) {
            return true;
          }
          inside.addAll(called.getOrDefault(body.method(), List.of()));
        }
      }
      return false;
    }

    private void add(Body body) {
      if (bodies.putIfAbsent(body.method(), body) == null) {
        showsThreads |= outline(body).showsThreads;
        pending.add(body);
      }
    }

    private void visit(Body body) {
      for (TypeRef type : outline(body).receivers) {
        addReceiver(type);
      }
      for (Call call : outline(body).calls) {
        follow(body, call, TypeRef.UNKNOWN);
        if (call.virtual() && !showsThreads) {
          TypeRef declared = call.receiverType();
          callsByReceiverType
              .computeIfAbsent(declared, type -> new ArrayList<>())
              .add(new Virtual(body, call));
          for (TypeRef type : receiversBySupertype.getOrDefault(declared, List.of())) {
            follow(body, call, type);
          }
        }
      }
    }

    private void addReceiver(TypeRef type) {
      if (!showsThreads && receivers.add(type)) {
        for (TypeRef supertype : program.supertypes(type)) {
          receiversBySupertype.computeIfAbsent(supertype, any -> new ArrayList<>()).add(type);
          for (Virtual virtual : callsByReceiverType.getOrDefault(supertype, List.of())) {
            follow(virtual.caller(), virtual.call(), type);
          }
        }
      }
    }

    /** Which of the file's methods a graph is for makes no difference beyond its receiver. */
    private void follow(Body caller, Call call, TypeRef receiver) {
      Body root = roots.iterator().next();
      Body callee =
          showsThreads ? null : callees.resolve(call, root.method(), receiver).orElse(null);
      if (callee != null
          && (bodies.containsKey(callee.method()) || callees.isWorthInlining(callee, root))) {
        called.computeIfAbsent(caller.method(), method -> new ArrayList<>()).add(callee);
        inlinable.add(call);
        add(callee);
      }
    }
  }
}
