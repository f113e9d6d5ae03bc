package dev.fencelint.facts;

import dev.fencelint.flow.Provenance;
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
final class Escapes {
  private final MethodFacts method;

  /** Whether code that is out of view is taken to share what it is given. */
  private final boolean distrustsCalls;

  /** By value: the stores, calls and closures that are given it. */
  private final Map<Value, List<Node>> takers = new HashMap<>();

  private final Map<Value, List<Node>> escapes = new HashMap<>();

  Escapes(MethodFacts method, boolean distrustsCalls) {
    this.method = method;
    this.distrustsCalls = distrustsCalls;
    for (Node node : method.graph().nodes()) {
      for (Value given : givenTo(node)) {
        Provenance.origins(
                given instanceof FinalField ? method.graph().places().source(given) : given)
            .forEach(origin -> takers.computeIfAbsent(origin, any -> new ArrayList<>()).add(node));
      }
    }
  }

  /** Whether the holder of an access is still this thread's alone. */
  boolean isPrivate(Node access) {
    return isPrivate(access.access().target(), access, new HashSet<>());
  }

  boolean isPrivate(Value value, Node at) {
    return isPrivate(value, at, new HashSet<>());
  }

  /** The nodes from which other threads can reach a new object. */
  List<Node> of(Value object) {
    return escapes.computeIfAbsent(object, this::find);
  }

  private List<Value> givenTo(Node node) {
    if (node.event() instanceof Call call) {
      boolean keeps = call.role() == Role.KEEP || call.method().isConstructor();
      return call.role().sends()
          ? call.operands()
          : keeps || (distrustsCalls && call.role() == Role.NONE) ? call.arguments() : List.of();
    } else if (node.writes() && !node.access().type().isPrimitive()) {
      return List.of(node.access().stored());
    }
    return node.event() instanceof New closure ? closure.operands() : List.of();
  }

  private boolean isPrivate(Target target, Node at, Set<Value> asked) {
    return (target instanceof FieldOf of && of.field().is(Trait.STATIC))
        ? method.initializesClass()
        : isPrivate(target.holder(), at, asked);
  }

  /**
   * A walk along links comes back to a value that is being asked about, which then decides nothing.
   */
  private boolean isPrivate(Value value, Node at, Set<Value> asked) {
    return !value.equals(Value.NULL)
        && Provenance.origins(value).stream()
            .allMatch(
                origin ->
                    origin.equals(Value.NULL)
                        || !asked.add(origin)
                        || isPrivateOrigin(origin, at, asked));
  }

  private boolean isPrivateOrigin(Value origin, Node at, Set<Value> asked) {
    if (method.isNew(origin)) {
      Node allocation = Provenance.definition(origin);
      return of(origin).stream()
          .noneMatch(
              escape ->
                  method.graph().reaches(escape, at)
                      && method
                          .graph()
                          .leadsTo(escape, node -> !node.equals(allocation), at::equals));
    } else if (origin instanceof FinalField held) {
      return !held.field().isOuter()
          && isOwned(new FieldOf(held.holder(), held.field()), at, asked);
    }
    return origin instanceof Result result
        && result.node().event() instanceof Access load
        && isOwned(load.target(), at, asked);
  }

  /** What a private object refers to is private too, unless it was handed in from outside. */
  private boolean isOwned(Target target, Node at, Set<Value> asked) {
    return isPrivate(target, at, asked)
        && method.accessesThrough(target.holder()).stream()
            .map(Node::access)
            .filter(
                store ->
                    store.writes() && target instanceof FieldOf && store.target().equals(target))
            .flatMap(store -> Provenance.origins(store.stored()).stream())
            .allMatch(
                origin ->
                    !(origin instanceof Parameter
                            || origin instanceof FinalField
                            || (origin instanceof Result read && read.node().reads()))
                        || isPrivateSource(origin, at, asked));
  }

  private boolean isPrivateSource(Value origin, Node at, Set<Value> asked) {
    return !asked.add(origin) || isPrivateOrigin(origin, at, asked);
  }

  private List<Node> find(Value object) {
    Set<Node> points = new LinkedHashSet<>();
    Set<Value> seen = new HashSet<>(List.of(object));
    Deque<Value> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      for (Node taker : takers.getOrDefault(pending.remove(), List.of())) {
        Set<Value> holders = containers(holderOf(taker));
        if (!holders.isEmpty() && holders.stream().allMatch(method::isNew)) {
          holders.stream().filter(seen::add).forEach(pending::add);
        } else if (!(holders.isEmpty() && method.initializesClass())) {
          List<Node> successes =
              taker.writes() && taker.access().isCas()
                  ? method.graph().outcomes(taker, true)
                  : List.of();
          points.addAll(successes.isEmpty() ? List.of(taker) : successes);
        }
      }
    }
    return List.copyOf(points);
  }

  /**
   * The object that a node puts a value into; unknown if the value leaves the thread, or the view.
   */
  private static Value holderOf(Node taker) {
    if (taker.event() instanceof Call call) {
      boolean keeps =
          call.role() == Role.KEEP || call.role().adds() || call.method().isConstructor();
      return keeps ? call.receiver() : Value.UNKNOWN;
    }
    return taker.event() instanceof Access store ? store.target().holder() : taker.result();
  }

  private static Set<Value> containers(Value holder) {
    Set<Value> containers = new LinkedHashSet<>();
    // A loop that walks up a chain of final fields makes a value its own holder.
    Set<Value> seen = new HashSet<>(List.of(holder));
    Deque<Value> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      for (Value origin : Provenance.origins(pending.remove())) {
        if (!(origin instanceof FinalField held) || held.field().isOuter()) {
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
