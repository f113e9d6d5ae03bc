package dev.fencelint.facts;

import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The locks that may be held at each node of one graph. Where paths disagree a lock counts as held,
 * since code that locks under a condition knows when it must.
 */
public final class Locks {
  /** The annotations by which a method says that its callers hold a lock. */
  public static final Set<String> HOLDING = Set.of("GuardedBy", "Holding");

  private final MethodFacts method;
  private final List<List<Lock>> held = new ArrayList<>();
  private final Map<Node, Lock> takenAt = new HashMap<>();

  /** The nodes behind which a question has shown that a lock is held. */
  private final Map<Node, Lock> shownAt = new LinkedHashMap<>();

  Locks(MethodFacts method, List<Lock> onEntry) {
    this.method = method;
    method.graph().nodes().forEach(this::meet);
    List<List<Lock>> stacks = new ArrayList<>();
    List<List<Lock>> shown = new ArrayList<>();
    Frame frame = null;
    boolean guarded = false;
    for (Node node : method.graph().nodes()) {
      if (!node.frame().equals(frame)) {
        frame = node.frame();
        guarded = isGuarded(frame);
      }
      List<Lock> stack = node.id() == 0 ? onEntry : List.of();
      for (Node predecessor : node.predecessors()) {
        if (predecessor.id() < node.id() && stacks.get(predecessor.id()).size() > stack.size()) {
          stack = stacks.get(predecessor.id());
        }
      }
      List<Lock> known =
          node.id() == 0 ? List.of() : shown.get(method.graph().dominator(node).id());
      shown.add(shownAt.containsKey(node) ? with(known, shownAt.get(node)) : known);
      List<Lock> all =
          known.isEmpty() ? stack : Stream.concat(stack.stream(), known.stream()).toList();
      held.add(guarded ? with(all, Lock.ANY) : all);
      stacks.add(stack.isEmpty() && !takesLock(node) ? stack : after(node, stack));
    }
  }

  List<Lock> heldAt(Node node) {
    return held.get(node.id());
  }

  boolean takesLock(Node node) {
    return takenAt.containsKey(node);
  }

  private void meet(Node node) {
    Graph graph = method.graph();
    if (node.event() instanceof Monitor monitor && monitor.enters()) {
      takenAt.put(node, name(monitor.lock()));
    } else if (node.event() instanceof Access access && access.isUpdate()) {
      method
          .spinLocks()
          .takenOn(new Site(method, node))
          .forEach(way -> takenAt.put(way, Lock.onVariable(method.variable(node))));
    } else if (node.event() instanceof Call call) {
      switch (call.role()) {
        case LOCK -> takenAt.put(node, name(call.subject()));
        case READ_LOCK -> takenAt.put(node, name(call.subject()).forReading());
        case TRY_LOCK -> whereTrue(node).forEach(way -> takenAt.put(way, name(call.subject())));
        case HOLDS_LOCK -> whereTrue(node).forEach(way -> shownAt.put(way, name(call.subject())));
        // That some thread holds a lock says that this one does only where the code insists on it.
        case IS_LOCKED ->
            whereTrue(node).stream()
                .filter(way -> way.equals(node) || graph.onlyThrows(way.sibling()))
                .forEach(way -> shownAt.put(way, name(call.subject())));
        default -> {}
      }
    }
  }

  /**
   * The ways on which a call has answered yes. An answer that no branch tests is being asserted.
   */
  private List<Node> whereTrue(Node call) {
    List<Node> ways = method.graph().waysOn(call);
    return ways.isEmpty()
        ? List.of(call)
        : ways.stream()
            .filter(way -> !Fact.at(way).given(call.result(), Value.ZERO).orElse(false))
            .toList();
  }

  private static List<Lock> with(List<Lock> locks, Lock lock) {
    return Stream.concat(locks.stream(), Stream.of(lock)).toList();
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

  private List<Lock> after(Node node, List<Lock> stack) {
    Lock taken = takenAt.get(node);
    if (taken != null) {
      // A stamp that is converted stands for the same lock.
      boolean converts = !(node.event() instanceof Monitor) && node.event() instanceof Assume;
      return with(
          converts
              ? stack.stream().filter(lock -> !(lock.shared() && lock.isSameAs(taken))).toList()
              : stack,
          taken);
    }
    Lock freed = null;
    if (node.event() instanceof Monitor monitor) {
      freed = name(monitor.lock());
    } else if (node.event() instanceof Call call && call.role() == Role.UNLOCK) {
      freed = name(call.subject());
    } else if (node.writes()
        && stack.contains(Lock.onVariable(method.variable(node)))
        && method.spinLocks().frees(new Site(method, node))) {
      freed = Lock.onVariable(method.variable(node));
    }
    int exact = freed == null ? -1 : stack.lastIndexOf(freed);
    for (int index = exact < 0 ? stack.size() - 1 : exact; freed != null && index >= 0; index--) {
      if (stack.get(index).isSameAs(freed)) {
        List<Lock> rest = new ArrayList<>(stack);
        rest.remove(index);
        return rest;
      }
    }
    return stack;
  }

  private Lock name(Value lock) {
    return Lock.of(lock, method.linker().fieldValues());
  }
}
