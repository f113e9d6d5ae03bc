package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Result;
import java.util.stream.Stream;

/** Tells how a thread looks at another's variable in a handshake. */
final class Looks {
  private Looks() {}

  /**
   * The CASes that a tested load decides on, and that expect what an earlier load found. That one
   * stands for the store of the last thread to get through, as it does for a thief in a
   * work-stealing deque.
   */
  static Stream<Site> claimsAfter(Site load) {
    Graph graph = load.graph();
    return !isTested(load) || load.siblings().stream().anyMatch(Node::writes)
        ? Stream.empty()
        : load.method()
            .sites()
            .filter(
                cas ->
                    cas.access().isCas()
                        && graph.precedes(load.node(), cas.node())
                        && cas.access().expected() instanceof Result first
                        && cas.samePlace(first.node())
                        && graph.precedes(first.node(), load.node())
                        && !load.isInOtherOperationThan(cas));
  }

  static Site expected(Site cas) {
    return cas.at(((Result) cas.access().expected()).node());
  }

  /** Whether a thread moves its own index, and then looks whether it has passed another's. */
  static boolean comparesWith(Site load, Site store) {
    Value own = store.access().stored();
    return store.access().isStore()
        && own instanceof Operation
        && !store.sameVariable(load.node())
        && load.graph().waysOn(load.node()).stream()
            .anyMatch(
                way ->
                    Fact.at(way).test() instanceof Operation test
                        && test.operator() == Operator.LESS
                        && test.operands().contains(own)
                        && test.operands().contains(load.node().result()));
  }

  /** Whether one load is tested, and the other is tested too or leads to an object that is used. */
  static boolean decides(Site load, Site other) {
    return isTested(load)
        && (isTested(other) || !other.method().accessesThrough(other.node().result()).isEmpty());
  }

  static boolean isTested(Site load) {
    return !load.graph().waysOn(load.node()).isEmpty();
  }

  static boolean isScan(Site load) {
    Graph graph = load.graph();
    return load.access().target() instanceof ElementOf
        && graph
            .loopsAround(load.node())
            .limit(1)
            .anyMatch(
                head ->
                    graph.loop(head).stream()
                        .noneMatch(
                            node ->
                                node.writes()
                                    || (node.event() instanceof Call call
                                        && call.role().isOrdinary())));
  }
}
