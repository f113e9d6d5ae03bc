package dev.fencelint.rules;

import dev.fencelint.analysis.Follow;
import dev.fencelint.analysis.Handover;
import dev.fencelint.analysis.MethodFacts;
import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.View;
import dev.fencelint.ir.Node;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The loser of a relaxed CAS follows the winner's value with no acquire. */
final class FailedCasWithoutAcquire implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "FailedCasWithoutAcquire",
        "What a failed relaxed CAS found is followed with no acquire.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, View view, Consumer<Hazard> hazards) {
    for (Site cas : method.relaxedReads()) {
      if (cas.access().isCas() && !cas.isBareAccessor()) {
        Stream.concat(Stream.of(cas), reloads(cas))
            .flatMap(read -> view.handovers().unacquired(read, store -> true).stream())
            .forEach(handover -> hazards.accept(hazard(cas, handover, view)));
      }
    }
  }

  /** The relaxed loads of the same place that run only after the CAS has failed. */
  private static Stream<Site> reloads(Site cas) {
    List<Node> failures = cas.failures();
    return cas.method().relaxedReads().stream()
        .filter(load -> load.access().isLoad() && cas.samePlace(load.node()))
        .filter(
            load ->
                failures.stream().anyMatch(failure -> cas.graph().dominates(failure, load.node())));
  }

  private static Hazard hazard(Site cas, Handover handover, View view) {
    Follow follow = handover.follow();
    Site read = follow.load();
    String how =
        read.equals(cas) ? "when it fails, " : "after " + Words.operation(cas) + " fails, ";
    return new Hazard(
            read,
            Hazard.Aspect.READ,
            Words.earlyRead(follow, view)
                + " before the thread that won the CAS has made it visible")
        .shownAt(follow.use())
        .note(
            read, how + Words.operation(read) + " reads " + Words.name(read) + " without acquiring")
        .note(
            handover.publication().data(),
            "the winning thread " + Words.written(handover.publication()))
        .noteFences(follow.leg(), Words.NO_LOAD_FENCE)
        .advise("add VarHandle.acquireFence() on the losing path, before this use")
        .failsIn(handover.scenario());
  }
}
