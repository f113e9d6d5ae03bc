package dev.fencelint.index;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.link.Callees;
import dev.fencelint.link.Linker;
import dev.fencelint.link.Reach;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which bodies could be inlined into which, starting from those of one file. A virtual call is
 * taken to meet every class that any of them knows a value to have.
 */
public final class CallGraph {
  /** One body. Those of the file come first, in the file's order. */
  public static final class Vertex {
    public final Outline outline;
    private final int id;
    private final List<Vertex> callers = new ArrayList<>(2);

    /** The most that any call of it leaves. */
    private int reach = Reach.NONE;

    private Vertex(int id, Outline outline) {
      this.id = id;
      this.outline = outline;
    }
  }

  private record Virtual(Vertex caller, Call call) {}

  private final Program program;
  private final Callees callees;
  private final Reach reach;
  private final Function<Body, Outline> outlines;
  private final Unit unit;
  private final List<Vertex> vertices = new ArrayList<>();
  private final Map<MethodRef, Vertex> byMethod = new HashMap<>();
  private final Set<Call> inlinable = Collections.newSetFromMap(new IdentityHashMap<>());

  CallGraph(Linker linker, Function<Body, Outline> outlines, Unit unit) {
    this.program = linker.program();
    this.callees = linker.callees();
    this.reach = linker.reach();
    this.outlines = outlines;
    this.unit = unit;
    if (!unit.bodies().isEmpty()) {
      new Walk(unit.bodies().iterator().next()).run();
    }
  }

  /** The positions of the file's bodies whose graphs could include a wanted body. */
  BitSet reaching(Predicate<Vertex> wanted) {
    return leadingTo(wanted, any -> true).get(0, unit.bodies().size());
  }

  /** As {@link #reaching}, but not past a body that means the same whoever calls it. */
  BitSet nearest(Predicate<Vertex> wanted, Predicate<MethodRef> isHelper) {
    return leadingTo(
            wanted, vertex -> vertex.outline.needsCaller() || isHelper.test(vertex.outline.method))
        .get(0, unit.bodies().size());
  }

  /**
   * The wanted bodies, and those that lead to one through the file's own bodies and the accessors
   * of other files.
   */
  public Predicate<Vertex> showing(Predicate<Vertex> wanted) {
    int own = unit.bodies().size();
    BitSet found = leadingTo(wanted, vertex -> vertex.id < own || vertex.outline.isSmall());
    return vertex -> vertex.id < own && found.get(vertex.id);
  }

  /**
   * Whether a body has a loop that may spin. A call that stays out of view may be what ends one.
   */
  public boolean maySpin(Vertex vertex) {
    for (List<Call> eachRound : vertex.outline.loops) {
      if (inlinable.containsAll(eachRound)) {
        return true;
      }
    }
    return false;
  }

  int size() {
    return vertices.size();
  }

  private BitSet leadingTo(Predicate<Vertex> wanted, Predicate<Vertex> isPassed) {
    BitSet found = new BitSet();
    Deque<Vertex> pending = new ArrayDeque<>();
    for (Vertex vertex : vertices) {
      if (!found.get(vertex.id) && wanted.test(vertex)) {
        found.set(vertex.id);
        pending.push(vertex);
      }
      while (!pending.isEmpty()) {
        Vertex callee = pending.pop();
        for (Vertex caller : isPassed.test(callee) ? callee.callers : List.<Vertex>of()) {
          if (!found.get(caller.id)) {
            found.set(caller.id);
            pending.push(caller);
          }
        }
      }
    }
    return found;
  }

  /** Finds the vertices and their callers. */
  private final class Walk {
    /** Which of the file's methods a graph is for makes no difference beyond its receiver. */
    private final Body root;

    private final Set<TypeRef> receivers = new HashSet<>();
    private final Map<TypeRef, List<TypeRef>> receiversBySupertype = new HashMap<>();
    private final Map<TypeRef, List<Virtual>> callsByReceiverType = new HashMap<>();

    /** By reach, so that few vertices are visited again with more of it. */
    private final List<Deque<Vertex>> pending = new ArrayList<>();

    Walk(Body root) {
      this.root = root;
      for (int left = 0; left <= Reach.FULL; left++) {
        pending.add(new ArrayDeque<>());
      }
    }

    void run() {
      for (Body body : unit.bodies()) {
        meet(body, Reach.FULL);
      }
      for (TypeRef type : unit.types()) {
        addReceiver(type);
      }
      for (Vertex next = next(); next != null; next = next()) {
        visit(next);
      }
    }

    private @Nullable Vertex next() {
      for (int left = Reach.FULL; left >= 0; left--) {
        for (Deque<Vertex> queue = pending.get(left); !queue.isEmpty(); ) {
          Vertex vertex = queue.remove();
          if (vertex.reach == left) {
            return vertex;
          }
        }
      }
      return null;
    }

    private Vertex meet(Body body, int left) {
      Vertex vertex = byMethod.get(body.method());
      if (vertex == null) {
        vertex = new Vertex(vertices.size(), outlines.apply(body));
        vertices.add(vertex);
        byMethod.put(body.method(), vertex);
      }
      if (left > vertex.reach) {
        vertex.reach = left;
        pending.get(left).add(vertex);
      }
      return vertex;
    }

    private void visit(Vertex caller) {
      for (TypeRef type : caller.outline.receivers) {
        addReceiver(type);
      }
      for (MethodRef lambda : caller.outline.lambdas) {
        program.body(lambda).ifPresent(body -> meet(body, Reach.FULL).callers.add(caller));
      }
      for (Call call : caller.outline.calls) {
        // A helper takes its context from the calls that name it, whatever they run.
        Vertex named = byMethod.get(call.method());
        if (named != null && named.id < unit.bodies().size()) {
          named.callers.add(caller);
        }
        follow(caller, call, TypeRef.UNKNOWN);
        if (Callees.dependsOnReceiver(call, root.method())) {
          TypeRef declared = call.receiverType();
          callsByReceiverType
              .computeIfAbsent(declared, type -> new ArrayList<>())
              .add(new Virtual(caller, call));
          for (TypeRef type : receiversBySupertype.getOrDefault(declared, List.of())) {
            follow(caller, call, type);
          }
        }
      }
    }

    private void addReceiver(TypeRef type) {
      if (receivers.add(type)) {
        for (TypeRef supertype : program.supertypes(type)) {
          if (!supertype.equals(type)) {
            receiversBySupertype.computeIfAbsent(supertype, any -> new ArrayList<>()).add(type);
            for (Virtual virtual : callsByReceiverType.getOrDefault(supertype, List.of())) {
              follow(virtual.caller(), virtual.call(), type);
            }
          }
        }
      }
    }

    private void follow(Vertex caller, Call call, TypeRef receiver) {
      Body body = callees.resolve(call, root.method(), receiver).orElse(null);
      if (body == null) {
        return;
      }
      Vertex callee = byMethod.get(body.method());
      if (callee == null || callee.reach < caller.reach) {
        int left = reach.inside(body, root, caller.reach);
        callee = left == Reach.NONE ? callee : meet(body, left);
      }
      if (callee != null) {
        callee.callers.add(caller);
        if (!caller.outline.loops.isEmpty()) {
          inlinable.add(call);
        }
      }
    }
  }
}
