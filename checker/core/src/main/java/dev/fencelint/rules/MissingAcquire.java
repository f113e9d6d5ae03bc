package dev.fencelint.rules;

import dev.fencelint.analysis.Follow;
import dev.fencelint.analysis.Follows;
import dev.fencelint.analysis.Handover;
import dev.fencelint.analysis.Leg;
import dev.fencelint.analysis.MethodFacts;
import dev.fencelint.analysis.Publication;
import dev.fencelint.analysis.Publications;
import dev.fencelint.analysis.Scenario;
import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.View;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.Optional;
import java.util.function.Consumer;

/** A relaxed read of a variable that publishes data is followed with no acquire. */
final class MissingAcquire implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "MissingAcquire",
        "A relaxed load of published data is followed with no acquire.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, View view, Consumer<Hazard> hazards) {
    for (Site load : method.relaxedReads()) {
      if (view.sharing().isAtomic(load)
          && !view.twins().hasOrderedTwin(load)
          && !view.races().isAcquiredAlready(load)) {
        view.handovers()
            .unacquired(load, store -> store.isAtomic() || Publications.releases(store))
            .map(handover -> earlyRead(handover, view))
            .or(
                () ->
                    method.file().spinLocks().unfencedUse(load).map(MissingAcquire::unacquiredLock))
            .ifPresent(hazards);
      }
    }
  }

  private static Hazard earlyRead(Handover handover, View view) {
    Follow follow = handover.follow();
    Site load = follow.load();
    Publication publication = handover.publication();
    String message =
        Words.earlyRead(follow, view)
            + " before the thread that stored "
            + Words.name(load)
            + " has made it visible";
    return new Hazard(load, Hazard.Aspect.READ, message)
        .shownAt(follow.use())
        .note(load, Words.operation(load) + " reads " + Words.name(load) + " without acquiring")
        .note(publication.data(), "another thread " + Words.written(publication))
        .note(publication.store(), "and publishes it here")
        .advise(
            load.access().isLoad()
                ? Words.acquire(load) + ", or add VarHandle.acquireFence() before this use"
                : "add VarHandle.acquireFence() before this use")
        .pedanticIf(Follows.leansOnDependency(follow))
        .failsIn(handover.scenario());
  }

  private static Hazard unacquiredLock(Leg use) {
    Site lock = use.from();
    return new Hazard(
            lock,
            Hazard.Aspect.READ,
            Words.operation(lock)
                + " takes the lock "
                + Words.name(lock)
                + " without acquiring, so this thread may miss the last holder's writes")
        .note(use.to(), Words.name(use.to()) + " is read under the lock here")
        .advise("use the acquire form of " + Words.operation(lock))
        .failsIn(Scenario.handover(Optional.empty(), Optional.of(use)));
  }
}
