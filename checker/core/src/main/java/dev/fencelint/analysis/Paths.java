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
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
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
        .filter(fact -> !fact.test().mentions(Value.UNKNOWN))
        .forEach(fact -> known.put(fact.test(), fact.holds()));
    return resume(
        new Trail(start, null, tracked, new Trail.State(Map.of(), known)), tracked, visitor);
  }

  /** Goes on from the end of a path, with what it has learnt, and tracks other values. */
  public Optional<Trail> resume(Trail from, Set<Value> tracked, Function<Trail, Step> visitor) {
    Map<Node, Set<Trail.State>> seen = new HashMap<>();
    Deque<Trail> pending =
        new ArrayDeque<>(List.of(new Trail(from.node(), null, tracked, from.state)));
    while (!pending.isEmpty()) {
      Trail trail = pending.remove();
      for (Node next : trail.node().successors()) {
        Trail.State state = enter(trail, next);
        Set<Trail.State> states = seen.computeIfAbsent(next, node -> new HashSet<>(2));
        if (state == null || states.size() >= MOST_STATES || !states.add(state)) {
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

  /** The state on entering a node; null if the path cannot, or would lose what it tracks. */
  private Trail.@Nullable State enter(Trail trail, Node node) {
    if (node.event() instanceof Assume assume) {
      return assume(trail, assume.condition());
    }
    for (Value value : trail.tracked()) {
      if (Graph.redefines(node, value)) {
        return null;
      }
    }
    if (node.event() instanceof Merge) {
      return merge(trail, node);
    }
    Trail.State state = trail.state;
    if (state.tests().keySet().stream().noneMatch(test -> Graph.redefines(node, test))) {
      return state;
    }
    Map<Value, Boolean> tests = new HashMap<>(state.tests());
    tests.keySet().removeIf(test -> Graph.redefines(node, test));
    return new Trail.State(state.phis(), tests);
  }

  private static Trail.@Nullable State assume(Trail trail, Value condition) {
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
    Set<Value> tracked = trail.tracked();
    Map<Value, Value> phis = new HashMap<>(trail.state.phis());
    Map<Value, Boolean> tests = new HashMap<>(trail.state.tests());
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
    phis.entrySet()
        .removeIf(
            phi ->
                phi.getValue().mentions(tracked::contains)
                    ? !liveness.isUsedFrom(phi.getKey(), merge)
                    : !liveness.isTestedFrom(phi.getKey(), merge));
    tests
        .keySet()
        .removeIf(
            test ->
                Graph.redefines(merge, test)
                    || (!test.mentions(tracked::contains) && isDead(test, merge, phis)));
    return new Trail.State(phis, tests);
  }

  /** Whether knowing a phi's operand may settle a later test, without unrolling a counted loop. */
  private static boolean decides(Value operand, Value resolved, Node merge) {
    return merge.isLoopHead()
        ? resolved instanceof Constant && !(operand instanceof Operation)
        : resolved instanceof Constant || resolved instanceof Result || Folding.isTest(resolved);
  }

  private boolean isDead(Value test, Node node, Map<Value, Value> phis) {
    return test.mentions(
        leaf ->
            !(leaf instanceof Operation
                || leaf instanceof Constant
                || liveness.isTestedFrom(leaf, node)
                || phis.containsValue(leaf)));
  }
}
