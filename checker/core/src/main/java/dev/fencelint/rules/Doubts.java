package dev.fencelint.rules;

import dev.fencelint.facts.Site;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.link.Summaries;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells when code that is out of view may make a hazard harmless, so that the answer is unknown.
 */
final class Doubts {
  private Doubts() {}

  /**
   * A class file of the project's own may be a lock or a hand-over anywhere in the methods
   * concerned, and its source would show which. Another library's counts only between the accesses.
   */
  static boolean surround(Hazard hazard) {
    List<Site> sites =
        Stream.concat(Stream.of(hazard.fault()), hazard.remarks().stream().map(Hazard.Remark::site))
            .toList();
    Summaries summaries = hazard.fault().method().linker().summaries();
    TypeRef own = hazard.fault().method().method().owner();
    Stream<Call> between =
        hazard.scenario().stream()
            .flatMap(scenario -> scenario.threads().stream())
            .flatMap(
                actor -> calls(actor.path().stream().limit(Math.max(0, actor.path().size() - 1))));
    Stream<Call> around =
        sites.stream().map(Site::graph).distinct().flatMap(graph -> calls(graph.nodes().stream()));
    return between.anyMatch(
            call -> summaries.hidesOrdering(call) || summaries.mayBeMissingFence(call))
        || around.anyMatch(
            call -> call.method().owner().sharesVendorWith(own) && summaries.hidesOrdering(call));
  }

  private static Stream<Call> calls(Stream<Node> nodes) {
    return nodes.map(Node::event).filter(Call.class::isInstance).map(Call.class::cast);
  }
}
