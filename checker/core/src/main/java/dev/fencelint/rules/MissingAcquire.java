package dev.fencelint.rules;

import dev.fencelint.analysis.Contract;
import dev.fencelint.analysis.Follow;
import dev.fencelint.analysis.Follows;
import dev.fencelint.analysis.Handover;
import dev.fencelint.analysis.Leg;
import dev.fencelint.analysis.MethodFacts;
import dev.fencelint.analysis.Publication;
import dev.fencelint.analysis.Publications;
import dev.fencelint.analysis.Scenario;
import dev.fencelint.analysis.Sharing;
import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.Variable;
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
      inferred(load, view).or(() -> declared(load, view)).ifPresent(hazards);
    }
    if (view.contracts().lacks(method, Contract.ACQUIRES)) {
      hazards.accept(
          new Hazard(
                  new Site(method, method.graph().entry()),
                  Hazard.Aspect.READ,
                  method.method().name()
                      + " is declared @Acquires, but can return without acquiring")
              .exactlyIn(method.graph().entry().frame())
              .advise("use an acquiring load, or call VarHandle.acquireFence() before returning"));
    }
  }

  private static Optional<Hazard> inferred(Site load, View view) {
    if (!view.sharing().isDeliberate(load)
        || view.twins().hasOrderedTwin(load)
        || view.races().isAcquiredAlready(load)) {
      return Optional.empty();
    }
    boolean declared = Sharing.isDeclared(load.variable());
    return view.handovers()
        .unacquired(load, store -> declared || store.isAtomic() || Publications.releases(store))
        .or(() -> view.validations().unacquiredStart(load))
        .filter(handover -> !isCalleesToReport(handover.follow()))
        .map(handover -> earlyRead(handover, view))
        .or(
            () ->
                load.method()
                    .file()
                    .spinLocks()
                    .unfencedUse(load)
                    .map(MissingAcquire::unacquiredLock));
  }

  private static Optional<Hazard> declared(Site load, View view) {
    return view.contracts()
        .ofRead(load)
        .filter(contract -> !view.races().isAcquiredAlready(load))
        .flatMap(
            contract ->
                view.contracts()
                    .unacquired(load, contract)
                    .map(follow -> earlyRead(follow, contract, view)));
  }

  private static Hazard earlyRead(Follow follow, Contract contract, View view) {
    Site load = follow.load();
    boolean standsIn = Contract.UNACQUIRED.isOn(load.variable());
    String why =
        standsIn
            ? Words.name(load) + " is declared @Unacquired"
            : Words.operation(load)
                + " reads "
                + Words.name(load)
                + " without acquiring, and "
                + (contract == Contract.PUBLISHED
                    ? "it is declared @Published"
                    : "its value is returned as @Unacquired");
    return new Hazard(
            load,
            Hazard.Aspect.READ,
            Words.earlyRead(follow, view)
                + " before the thread that published it has made it visible")
        .shownAt(follow.use())
        .note(load, why)
        .advise(advice(load, standsIn))
        .failsIn(Scenario.handover(Optional.empty(), Optional.of(follow.leg())));
  }

  private static String advice(Site load, boolean fenceOnly) {
    String fence = "add VarHandle.acquireFence() before this use";
    return load.access().isLoad() && !fenceOnly ? Words.acquire(load) + ", or " + fence : fence;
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
        .noteFences(follow.leg(), Words.NO_LOAD_FENCE)
        .advise(advice(load, false))
        .pedanticIf(
            view.follows().leansOnDependency(follow)
                || Follows.leansOnVolatileRead(follow)
                || isOnlyPassedThrough(handover, view))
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

  /** Passing on what a method of another file returns adds nothing to that method's own fault. */
  private static boolean isCalleesToReport(Follow follow) {
    return follow.kind() == Follow.Kind.RETURN
        && !follow.load().visibleFrame().file().equals(follow.trail().node().frame().file());
  }

  /** A caller's object that is stored relaxed and handed back unread may be a mere label. */
  private static boolean isOnlyPassedThrough(Handover handover, View view) {
    Variable variable = handover.follow().load().variable();
    return handover.follow().kind() == Follow.Kind.RETURN
        && handover.publication().kind() == Publication.Kind.FOREIGN_OBJECT
        && !Sharing.isDeclared(variable)
        && view.writers(variable).noneMatch(Publications::releases);
  }
}
