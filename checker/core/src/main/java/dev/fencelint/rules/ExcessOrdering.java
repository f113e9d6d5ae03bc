package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Barrier;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Node;
import dev.fencelint.protocols.Follow;
import dev.fencelint.protocols.Publication;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.Optional;
import java.util.function.Consumer;

/** Ordering that buys nothing. */
final class ExcessOrdering implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "ExcessOrdering",
        "A fence or an access mode orders nothing that is not ordered already.",
        Profile.PEDANTIC);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    for (Node node : method.graph().nodes()) {
      Site site = new Site(method, node);
      analysis
          .redundantOrdering()
          .strongerNeighbour(site)
          .map(neighbour -> spareFence(site, neighbour))
          .ifPresent(hazards);
      if (node.event() instanceof Access) {
        analysis
            .redundantOrdering()
            .fencedAlready(site)
            .map(ExcessOrdering::spareRelease)
            .ifPresent(hazards);
        analysis
            .redundantOrdering()
            .followedOnlyIfTagged(site)
            .map(ExcessOrdering::earlyAcquire)
            .ifPresent(hazards);
      }
    }
  }

  private static Hazard spareFence(Site fence, Site neighbour) {
    return new Hazard(
            fence,
            Hazard.Aspect.OPERATION,
            "this fence orders nothing that the one beside it does not")
        .note(neighbour, "the fence that implies it")
        .advise("remove this fence")
        .mendedBy(new Remedy.DropFence(fence, neighbour))
        .failsIn(Scenario.aroundFences(fence, neighbour));
  }

  private static Hazard spareRelease(Publication publication) {
    Site cas = publication.store();
    Hazard hazard =
        new Hazard(
                cas,
                Hazard.Aspect.WRITE,
                Words.operation(cas)
                    + " need not release, since an earlier fence covers what it publishes")
            .causedBy(publication.data())
            .mendedBy(new Remedy.RelaxCas(cas))
            .advise(
                "use weakCompareAndSetPlain, and try again while the variable holds the expected value")
            .failsIn(Scenario.handover(Optional.of(publication.segment()), Optional.empty()));
    publication.path().nodes().stream()
        .filter(Ordering.fences(cas.method(), Barrier.RELEASE_OF_WRITE))
        .limit(1)
        .forEach(fence -> hazard.note(cas.at(fence), "the fence"));
    return hazard.note(publication.data(), "this thread " + Words.written(publication));
  }

  private static Hazard earlyAcquire(Follow follow) {
    Site load = follow.load();
    return new Hazard(
            load,
            Hazard.Aspect.READ,
            "every load of "
                + Words.name(load)
                + " here pays for an acquire, but only a tagged value is followed")
        .beside(follow.use())
        .mendedBy(new Remedy.DeferAcquire(load))
        .note(follow.use(), "the tagged value is followed here")
        .advise(
            "if tagged values are rare, use a relaxed load, and VarHandle.acquireFence() after the tag test")
        .failsIn(Scenario.handover(Optional.empty(), Optional.of(follow.segment())));
  }
}
