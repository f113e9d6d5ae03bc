package dev.fencelint.flow;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a path learns and forgets at each node. It takes no way that contradicts what it knows. */
final class PathSteps {
  private final Liveness liveness;
  private final Memory memory;

  PathSteps(Graph graph, Liveness liveness) {
    this.liveness = liveness;
    this.memory = new Memory(graph);
  }

  /** The state on entering a node; null if the path cannot. */
  @Nullable PathState enter(SearchPath path, Node node) {
    if (node.event() instanceof Assume assume) {
      return assume(path, node, assume.condition());
    }
    return node.event() instanceof Merge ? merge(path, node) : memory.after(path, node);
  }

  private @Nullable PathState assume(SearchPath path, Node way, Value condition) {
    Value resolved = path.resolve(condition);
    if (resolved instanceof Constant) {
      return resolved.equals(Value.ZERO) ? null : path.state;
    }
    Fact fact = Fact.of(resolved);
    Map<Value, Boolean> known = path.state.tests();
    if (!fact.test().mentions(Value.UNKNOWN)) {
      Optional<Boolean> decided = decide(fact, known);
      if (decided.isPresent()) {
        return decided.get() ? path.state : null;
      }
    } else if (!path.carries(resolved)) {
      return path.state;
    }
    if (!matters(fact.test(), way, path.tracked(), path.state.bindings())) {
      return path.state;
    }
    return new PathState(
        path.state.bindings(),
        PathState.with(known, fact.test(), fact.holds()),
        path.state.stores());
  }

  private static Optional<Boolean> decide(Fact fact, Map<Value, Boolean> known) {
    Boolean same = known.get(fact.test());
    if (same != null) {
      return Optional.of(same == fact.holds());
    }
    for (Map.Entry<Value, Boolean> test : known.entrySet()) {
      if (test.getKey() instanceof Operation equal
          && equal.operator() == Operator.EQUAL
          && fact.test().mentions(equal.left())) {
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

  private PathState merge(SearchPath path, Node merge) {
    if (merge.phis().isEmpty() && path.state.bindings().isEmpty() && path.state.tests().isEmpty()) {
      return path.state;
    }
    Set<Value> tracked = path.tracked();
    Map<Value, Value> phis =
        PathState.without(
            phisAfter(path, merge),
            (phi, value) ->
                value.mentionsAny(tracked)
                    ? !liveness.isUsedFrom(phi, merge)
                    : !liveness.isTestedFrom(phi, merge));
    boolean goesRound = path.node().id() >= merge.id();
    Map<Value, Boolean> tests =
        PathState.without(
            path.state.tests(),
            (test, holds) ->
                !matters(test, merge, tracked, phis)
                    || (goesRound && isStale(test, merge, tracked)));
    PathState state = new PathState(phis, tests, path.state.stores());
    return state.isLike(path.state) ? path.state : state;
  }

  private static Map<Value, Value> phisAfter(SearchPath path, Node merge) {
    if (merge.phis().isEmpty()) {
      return path.state.bindings();
    }
    Set<Value> tracked = path.tracked();
    Map<Value, Value> phis = new HashMap<>(path.state.bindings());
    int edge = merge.predecessors().indexOf(path.node());
    for (int index = 0; index < merge.phis().size(); index++) {
      Value phi = new Phi(merge, index);
      Value operand = merge.phis().get(index).get(edge);
      Value value = path.resolve(operand);
      if (value.mentionsAny(tracked)) {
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
  boolean matters(Value test, Node node, Set<Value> tracked, Map<Value, Value> phis) {
    return liveness.isAllTestedFrom(test, node)
        || test.mentionsAny(tracked)
        || (!phis.isEmpty()
            && !test.mentions(
                leaf ->
                    !(leaf instanceof Operation
                        || leaf instanceof Constant
                        || liveness.isTestedFrom(leaf, node)
                        || phis.containsValue(leaf))));
  }

  /** Whether the next round of a loop computes anew what was tested. */
  private static boolean isStale(Value test, Node head, Set<Value> tracked) {
    return test.mentions(
        leaf -> {
          Node definition = Provenance.definition(leaf);
          return definition != null && definition.id() >= head.id() && !tracked.contains(leaf);
        });
  }
}
