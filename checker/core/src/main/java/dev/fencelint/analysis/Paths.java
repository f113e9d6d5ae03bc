package dev.fencelint.analysis;

import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one solver behind questions of the form "is there a path on which...". It walks a graph
 * breadth first, follows chosen values through merges, and takes no way that contradicts a test
 * which the path has passed.
 */
public final class Paths {
  /** Bounds the work: a node is entered with this many different states at most. */
  private static final int MOST_STATES = 12;

  /** What a search does at a node. */
  public enum Step {
    GO,
    STOP,
    FOUND
  }

  private final Graph graph;
  private final Liveness liveness;

  Paths(Graph graph) {
    this.graph = graph;
    this.liveness = new Liveness(graph);
  }

  /** The shortest path from after {@code start} to a node that is found. */
  public Optional<Trail> search(Node start, Set<Value> tracked, Function<Trail, Step> visitor) {
    Map<Value, Boolean> known = new HashMap<>();
    Stream.concat(Stream.of(start), graph.guards(start))
        .filter(node -> node.event() instanceof Assume)
        .map(Fact::at)
        .filter(
            fact ->
                !fact.test().mentions(Value.UNKNOWN)
                    && matters(fact.test(), start, tracked, Map.of()))
        .forEach(fact -> known.put(fact.test(), fact.holds()));
    Set<Node> definitions =
        tracked.stream()
            .flatMap(value -> Stream.ofNullable(Graph.definition(value)))
            .collect(Collectors.toSet());
    Map<Node, List<Trail.State>> seen = new HashMap<>();
    Deque<Trail> pending =
        new ArrayDeque<>(
            List.of(new Trail(start, null, tracked, new Trail.State(Map.of(), known))));
    while (!pending.isEmpty()) {
      Trail trail = pending.remove();
      for (Node next : trail.node().successors()) {
        List<Trail.State> earlier =
            next.event() instanceof Merge
                ? seen.computeIfAbsent(next, node -> new ArrayList<>())
                : null;
        boolean closed =
            definitions.contains(next) || (earlier != null && earlier.size() >= MOST_STATES);
        Trail.State state = closed ? null : enter(trail, next);
        if (state == null || (earlier != null && !addIfNew(state, earlier))) {
          continue;
        }
        Trail longer = new Trail(next, trail, tracked, state);
        Step step = visitor.apply(longer);
        if (step == Step.FOUND) {
          return Optional.of(longer);
        } else if (step == Step.GO) {
          pending.add(longer);
        }
      }
    }
    return Optional.empty();
  }

  /** A path to one node that passes no barrier, and is accepted there. */
  public Optional<Trail> between(
      Node start,
      Node end,
      Set<Value> tracked,
      Predicate<Node> barrier,
      Predicate<Trail> accepted) {
    BitSet open = graph.leadingTo(end, barrier.negate());
    return search(
        start,
        tracked,
        trail -> {
          if (trail.node().equals(end) && accepted.test(trail)) {
            return Step.FOUND;
          }
          return open.get(trail.node().id()) ? Step.GO : Step.STOP;
        });
  }

  public Optional<Trail> between(Node start, Node end, Predicate<Node> barrier) {
    return between(start, end, Set.of(), barrier, trail -> true);
  }

  boolean isUsed(Node node) {
    return liveness.isUsedFrom(node.result(), node);
  }

  /** Whether nothing further along a path uses a tracked value. */
  public boolean isSpent(Trail trail) {
    Node node = trail.node();
    return trail.tracked().stream().noneMatch(value -> liveness.isUsedFrom(value, node))
        && trail.state.phis().keySet().stream()
            .noneMatch(phi -> liveness.isUsedFrom(phi, node) && trail.carries(phi));
  }

  private static boolean addIfNew(Trail.State state, List<Trail.State> seen) {
    for (Trail.State other : seen) {
      if (state.isLike(other)) {
        return false;
      }
    }
    return seen.add(state);
  }

  /** A path to a wanted node that passes no barrier. */
  public Optional<Trail> find(Node start, Predicate<Node> wanted, Predicate<Node> barrier) {
    return search(
        start,
        Set.of(),
        trail ->
            wanted.test(trail.node())
                ? Step.FOUND
                : barrier.test(trail.node()) ? Step.STOP : Step.GO);
  }

  /** The state on entering a node; null if the path cannot. */
  private Trail.@Nullable State enter(Trail trail, Node node) {
    if (node.event() instanceof Assume assume) {
      return assume(trail, node, assume.condition());
    }
    return node.event() instanceof Merge ? merge(trail, node) : trail.state;
  }

  private Trail.@Nullable State assume(Trail trail, Node way, Value condition) {
    Value resolved = trail.resolve(condition);
    if (resolved instanceof Constant) {
      return resolved.equals(Value.ZERO) ? null : trail.state;
    }
    Fact fact = Fact.of(resolved);
    Map<Value, Boolean> known = trail.state.tests();
    if (!fact.test().mentions(Value.UNKNOWN)) {
      Optional<Boolean> decided = decide(fact, known);
      if (decided.isPresent()) {
        return decided.get() ? trail.state : null;
      }
    } else if (!trail.carries(resolved)) {
      return trail.state;
    }
    if (!matters(fact.test(), way, trail.tracked(), trail.state.phis())) {
      return trail.state;
    }
    Map<Value, Boolean> tests = new HashMap<>(known);
    tests.put(fact.test(), fact.holds());
    return new Trail.State(trail.state.phis(), tests);
  }

  private static Optional<Boolean> decide(Fact fact, Map<Value, Boolean> known) {
    Boolean same = known.get(fact.test());
    if (same != null) {
      return Optional.of(same == fact.holds());
    }
    for (Map.Entry<Value, Boolean> test : known.entrySet()) {
      if (test.getKey() instanceof Operation equal && equal.operator() == Operator.EQUAL) {
        Optional<Boolean> decided =
            test.getValue()
                ? fact.given(equal.left(), equal.right())
                : fact.comparedWith(equal.left())
                    .filter(equal.right()::equals)
                    .map(other -> !fact.holds());
        if (decided.isPresent()) {
          return decided;
        }
      }
    }
    return Optional.empty();
  }

  private Trail.State merge(Trail trail, Node merge) {
    if (merge.phis().isEmpty() && trail.state.phis().isEmpty() && trail.state.tests().isEmpty()) {
      return trail.state;
    }
    Set<Value> tracked = trail.tracked();
    Map<Value, Value> phis =
        without(
            phisAfter(trail, merge),
            (phi, value) ->
                value.mentions(tracked::contains)
                    ? !liveness.isUsedFrom(phi, merge)
                    : !liveness.isTestedFrom(phi, merge));
    boolean goesRound = trail.node().id() >= merge.id();
    Map<Value, Boolean> tests =
        without(
            trail.state.tests(),
            (test, holds) ->
                !matters(test, merge, tracked, phis)
                    || (goesRound && isStale(test, merge, tracked)));
    Trail.State state = new Trail.State(phis, tests);
    return state.isLike(trail.state) ? trail.state : state;
  }

  /** Most merges change nothing, so the map is copied only if it must be. */
  private static <V> Map<Value, V> without(Map<Value, V> map, BiPredicate<Value, V> unwanted) {
    Map<Value, V> rest = null;
    for (Map.Entry<Value, V> entry : map.entrySet()) {
      if (unwanted.test(entry.getKey(), entry.getValue())) {
        rest = rest == null ? new HashMap<>(map) : rest;
        rest.remove(entry.getKey());
      }
    }
    return rest == null ? map : rest;
  }

  private static Map<Value, Value> phisAfter(Trail trail, Node merge) {
    if (merge.phis().isEmpty()) {
      return trail.state.phis();
    }
    Set<Value> tracked = trail.tracked();
    Map<Value, Value> phis = new HashMap<>(trail.state.phis());
    int edge = merge.predecessors().indexOf(trail.node());
    for (int index = 0; index < merge.phis().size(); index++) {
      Value phi = new Phi(merge, index);
      Value operand = merge.phis().get(index).get(edge);
      Value value = trail.resolve(operand);
      if (value.mentions(tracked::contains)) {
        phis.put(
            phi,
            merge.isLoopHead() && value instanceof Operation ? Folding.mix(List.of(value)) : value);
      } else if (decides(operand, value, merge)) {
        phis.put(phi, value);
      } else {
        phis.remove(phi);
      }
    }
    return phis;
  }

  /** Whether knowing a phi's operand may settle a later test, without unrolling a counted loop. */
  private static boolean decides(Value operand, Value resolved, Node merge) {
    return merge.isLoopHead()
        ? resolved instanceof Constant && !(operand instanceof Operation)
        : resolved instanceof Constant || resolved instanceof Result || Folding.isTest(resolved);
  }

  /** Whether a test is about a tracked value, or could settle a later one. */
  private boolean matters(Value test, Node node, Set<Value> tracked, Map<Value, Value> phis) {
    return test.mentions(tracked::contains)
        || !test.mentions(
            leaf ->
                !(leaf instanceof Operation
                    || leaf instanceof Constant
                    || liveness.isTestedFrom(leaf, node)
                    || phis.containsValue(leaf)));
  }

  /** Whether the next round of a loop computes anew what was tested. */
  private static boolean isStale(Value test, Node head, Set<Value> tracked) {
    return test.mentions(
        leaf -> {
          Node definition = Graph.definition(leaf);
          return definition != null && definition.id() >= head.id() && !tracked.contains(leaf);
        });
  }
}
