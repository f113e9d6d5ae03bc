package dev.fencelint.analysis;

import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells which objects of one graph no other thread can reach yet. */
final class Freshness {
  private static final int MOST_DEPTH = 4;

  private final MethodFacts method;
  private final Map<Value, List<Node>> storesOf = new HashMap<>();
  private final Map<Value, List<Node>> escapes = new HashMap<>();

  Freshness(MethodFacts method) {
    this.method = method;
    for (Node node : method.accesses()) {
      if (node.access().writes() && !node.access().type().isPrimitive()) {
        Graph.origins(node.access().stored())
            .forEach(origin -> storesOf.computeIfAbsent(origin, o -> new ArrayList<>()).add(node));
      }
    }
  }

  /** Whether a value is an object that this method makes, or is making. */
  boolean isNew(Value origin) {
    if (origin instanceof Result result) {
      Event event = result.node().event();
      return event instanceof New || (event instanceof Call call && call.role() == Role.COPY);
    }
    return origin.equals(Value.THIS) && method.isConstructing();
  }

  /** Whether the holder of an access is still this thread's alone. */
  boolean isPrivate(Node access) {
    return isPrivate(access.access().target(), access, 0);
  }

  boolean isPrivate(Value value, Node at) {
    return isPrivate(value, at, 0);
  }

  private boolean isPrivate(Target target, Node at, int depth) {
    return (target instanceof FieldOf of && of.field().is(Trait.STATIC))
        ? method.initializesClass()
        : isPrivate(target.holder(), at, depth);
  }

  private boolean isPrivate(Value value, Node at, int depth) {
    Set<Value> origins = Graph.origins(value);
    return depth < MOST_DEPTH
        && !value.equals(Value.NULL)
        && origins.stream()
            .allMatch(origin -> origin.equals(Value.NULL) || isPrivateOrigin(origin, at, depth));
  }

  private boolean isPrivateOrigin(Value origin, Node at, int depth) {
    if (isNew(origin)) {
      Node allocation = Graph.definition(origin);
      return escapes(origin).stream()
          .noneMatch(
              escape ->
                  method.graph().reaches(escape, at)
                      && method
                          .graph()
                          .after(escape, node -> !node.equals(allocation))
                          .anyMatch(at::equals));
    } else if (origin instanceof FinalField held) {
      return isOwned(new FieldOf(held.holder(), held.field()), at, depth);
    }
    return origin instanceof Result result
        && result.node().event() instanceof Access load
        && isOwned(load.target(), at, depth);
  }

  /** What a private object refers to is private too, unless it was handed in from outside. */
  private boolean isOwned(Target target, Node at, int depth) {
    return isPrivate(target, at, depth + 1)
        && method.accessesThrough(target.holder()).stream()
            .map(Node::access)
            .filter(
                store ->
                    store.writes() && target instanceof FieldOf && store.target().equals(target))
            .flatMap(store -> Graph.origins(store.stored()).stream())
            .noneMatch(
                origin ->
                    origin instanceof Parameter
                        || (origin instanceof Result r && r.node().event() instanceof Access));
  }

  /** The points from which a new object can be reached by others. */
  private List<Node> escapes(Value origin) {
    List<Node> known = escapes.get(origin);
    if (known != null) {
      return known;
    }
    Set<Node> points = new LinkedHashSet<>();
    Set<Value> seen = new HashSet<>(List.of(origin));
    Deque<Value> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      for (Node store : storesOf.getOrDefault(pending.remove(), List.of())) {
        Set<Value> holders = containers(store.access().target().holder());
        if (!holders.isEmpty() && holders.stream().allMatch(this::isNew)) {
          holders.stream().filter(seen::add).forEach(pending::add);
        } else if (!(holders.isEmpty() && method.initializesClass())) {
          List<Node> successes =
              store.access().isCas() ? method.graph().outcomes(store, true) : List.of();
          points.addAll(successes.isEmpty() ? List.of(store) : successes);
        }
      }
    }
    escapes.put(origin, List.copyOf(points));
    return List.copyOf(points);
  }

  private static Set<Value> containers(Value holder) {
    Set<Value> containers = new LinkedHashSet<>();
    // A loop that walks up a chain of final fields makes a value its own holder.
    Set<Value> seen = new HashSet<>(List.of(holder));
    Deque<Value> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      for (Value origin : Graph.origins(pending.remove())) {
        if (!(origin instanceof FinalField held)) {
          containers.add(origin);
        } else if (seen.add(held.holder())) {
          pending.add(held.holder());
        }
      }
    }
    containers.remove(Value.NULL);
    return containers;
  }
}
