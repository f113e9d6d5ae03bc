package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Node;
import dev.fencelint.protocols.Follow;
import dev.fencelint.protocols.Handover;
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
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    for (Site cas : method.relaxedReads()) {
      if (cas.access().isCas() && !cas.isBareAccessor()) {
        Stream.concat(Stream.of(cas), reloads(cas))
            .flatMap(read -> analysis.handovers().unacquired(read, store -> true))
            .filter(handover -> !isOfWinner(cas, handover.follow()))
            .forEach(handover -> hazards.accept(hazard(cas, handover)));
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

  private static Hazard hazard(Site cas, Handover handover) {
    Follow follow = handover.follow();
    Site read = follow.load();
    String how =
        read.equals(cas) ? "when it fails, " : "after " + Words.operation(cas) + " fails, ";
    return new Hazard(
            read,
            Hazard.Aspect.READ,
            Words.earlyUse(follow) + " before the thread that won the CAS " + Words.notYet(follow))
        .shownAt(follow.use())
        .note(
            read, how + Words.operation(read) + " reads " + Words.name(read) + " without acquiring")
        .note(
            handover.publication().data(),
            "the winning thread " + Words.written(handover.publication()))
        .noteFences(follow.segment(), Words.NO_LOAD_FENCE)
        .advise("add VarHandle.acquireFence() on the losing path, before this use")
        .failsIn(handover.scenario());
  }

  private static boolean isOfWinner(Site cas, Follow follow) {
    return cas.graph().outcomes(cas.node(), true).stream()
        .anyMatch(follow.path().nodes()::contains);
  }
}
