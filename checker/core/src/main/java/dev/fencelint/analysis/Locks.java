package dev.fencelint.analysis;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The locks that may be held at each node of one graph. Where paths disagree a lock counts as held,
 * since code that locks under a condition knows when it must.
 */
final class Locks {
  /** The name of every lock that no field holds, which is taken to match any other. */
  private static final Object SOME_OBJECT = "object";

  /** The annotations by which a method says that its callers hold a lock. */
  static final Set<String> HOLDING = Set.of("GuardedBy", "Holding");

  static final Set<Role> TAKING = Set.of(Role.LOCK, Role.TRY_LOCK, Role.HOLDS_LOCK);

  private final MethodFacts method;
  private final List<Set<Object>> held = new ArrayList<>();
  private final Map<Node, Object> takenAt = new HashMap<>();

  Locks(MethodFacts method, Set<Object> onEntry, SpinLocks spinLocks) {
    this.method = method;
    for (Node node : method.graph().nodes()) {
      if (node.event() instanceof Monitor monitor && monitor.enters()) {
        takenAt.put(node, name(monitor.lock()));
      } else if (node.event() instanceof Call call
          && (call.role() == Role.LOCK || call.role() == Role.HOLDS_LOCK)) {
        takenAt.put(node, name(call.subject()));
      } else if (node.event() instanceof Call call && call.role() == Role.TRY_LOCK) {
        List<Node> ways =
            method.graph().waysOn(node).stream()
                .filter(way -> !Fact.at(way).given(node.result(), Value.ZERO).orElse(false))
                .toList();
        (ways.isEmpty() ? List.of(node) : ways)
            .forEach(way -> takenAt.put(way, name(call.subject())));
      } else if (node.event() instanceof Access access && access.isUpdate()) {
        spinLocks
            .takenOn(new Site(method, node))
            .forEach(way -> takenAt.put(way, method.variable(node)));
      }
    }
    List<List<Object>> stacks = new ArrayList<>();
    Frame frame = null;
    boolean guarded = false;
    for (Node node : method.graph().nodes()) {
      if (!node.frame().equals(frame)) {
        frame = node.frame();
        guarded = isGuarded(frame);
      }
      List<Object> stack = node.id() == 0 ? List.copyOf(onEntry) : List.of();
      for (Node predecessor : node.predecessors()) {
        if (predecessor.id() < node.id() && stacks.get(predecessor.id()).size() > stack.size()) {
          stack = stacks.get(predecessor.id());
        }
      }
      held.add(stack.isEmpty() && !guarded ? Set.of() : names(stack, guarded));
      stacks.add(stack.isEmpty() && !takesLock(node) ? stack : after(node, stack, spinLocks));
    }
  }

  Set<Object> heldAt(Node node) {
    return held.get(node.id());
  }

  boolean takesLock(Node node) {
    return takenAt.containsKey(node);
  }

  static boolean overlap(Set<Object> a, Set<Object> b) {
    return !a.isEmpty()
        && !b.isEmpty()
        && (a.contains(SOME_OBJECT) || b.contains(SOME_OBJECT) || !Collections.disjoint(a, b));
  }

  private static Set<Object> names(List<Object> stack, boolean guarded) {
    Set<Object> names = new HashSet<>(stack);
    if (guarded) {
      names.add(SOME_OBJECT);
    }
    return names;
  }

  private static boolean isGuarded(Frame inner) {
    for (Frame frame = inner; frame != null; frame = frame.caller()) {
      if (!frame.method().annotations().isEmpty()
          && !Collections.disjoint(HOLDING, frame.method().annotations())) {
        return true;
      }
    }
    return false;
  }

  private List<Object> after(Node node, List<Object> stack, SpinLocks spinLocks) {
    Object taken = takenAt.get(node);
    if (taken != null) {
      return Stream.concat(stack.stream(), Stream.of(taken)).toList();
    }
    Object freed = null;
    if (node.event() instanceof Monitor monitor) {
      freed = name(monitor.lock());
    } else if (node.event() instanceof Call call && call.role() == Role.UNLOCK) {
      freed = name(call.subject());
    } else if (node.event() instanceof Access
        && stack.contains(method.variable(node))
        && spinLocks.frees(new Site(method, node))) {
      freed = method.variable(node);
    }
    int index = freed == null ? -1 : stack.lastIndexOf(freed);
    if (index < 0) {
      return stack;
    }
    List<Object> rest = new ArrayList<>(stack);
    rest.remove(index);
    return rest;
  }

  private Object name(Value lock) {
    Variable variable = method.variables().holding(lock, 0);
    return variable instanceof Variable.Field of
            && of.declared().is(Trait.FINAL)
            && !of.name().equals("this")
        ? variable
        : SOME_OBJECT;
  }
}
