package dev.fencelint.rules;

import dev.fencelint.analysis.Contract;
import dev.fencelint.analysis.Contracts;
import dev.fencelint.analysis.Follow;
import dev.fencelint.analysis.Handover;
import dev.fencelint.analysis.Leg;
import dev.fencelint.analysis.MethodFacts;
import dev.fencelint.analysis.Publication;
import dev.fencelint.analysis.Publications;
import dev.fencelint.analysis.Publications.Cover;
import dev.fencelint.analysis.Scenario;
import dev.fencelint.analysis.Sharing;
import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.SpinLocks;
import dev.fencelint.analysis.View;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.Optional;
import java.util.function.Consumer;

/** A relaxed store publishes something with no release before it. */
final class MissingRelease implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "MissingRelease",
        "A relaxed store publishes data with no release before it.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, View view, Consumer<Hazard> hazards) {
    for (Site store : method.relaxedWrites()) {
      view.sharing()
          .of(store)
          .filter(evidence -> !view.twins().hasOrderedTwin(store))
          .flatMap(
              evidence ->
                  unlock(store)
                      .or(
                          () ->
                              view.handovers()
                                  .unreleased(store, MissingRelease::isMeant)
                                  .map(MissingRelease::earlyStore))
                      .or(() -> unreadObject(store, view))
                      .or(() -> lateFence(store, view))
                      .or(() -> declared(store, view))
                      .map(hazard -> hazard.sharedBy(evidence)))
          .ifPresent(hazards);
    }
    if (view.contracts().lacks(method, Contract.RELEASES)) {
      hazards.accept(
          new Hazard(
                  new Site(method, method.graph().entry()),
                  Hazard.Aspect.WRITE,
                  method.method().name()
                      + " is declared @Releases, but can return without releasing")
              .exactlyIn(method.graph().entry().frame())
              .advise("use a releasing store, or call VarHandle.releaseFence() first"));
    }
  }

  private static Optional<Hazard> declared(Site store, View view) {
    Contracts contracts = view.contracts();
    return contracts
        .unreleasedValue(store)
        .map(publication -> earlyStore(publication).failsIn(publication.scenario(Optional.empty())))
        .or(
            () ->
                contracts
                    .unreleased(store)
                    .map(
                        leg ->
                            new Hazard(
                                    store,
                                    Hazard.Aspect.WRITE,
                                    "another thread may see this store to "
                                        + Words.name(store)
                                        + " before earlier writes, although it is declared @Published")
                                .advise(advice(store))
                                .failsIn(Scenario.handover(Optional.of(leg), Optional.empty()))));
  }

  /** Whether the code shows that data is meant to travel this way. */
  private static boolean isMeant(Handover handover) {
    Site store = handover.publication().store();
    return Sharing.isDeclared(store.variable())
        || switch (handover.publication().kind()) {
          case FRESH_OBJECT -> true;
          case FOREIGN_OBJECT, ACQUIRED_OBJECT ->
              handover.follow().load().access().mode().read().acquires();
          case ADDRESS -> store.isAtomic() || handover.follow().load().isAtomic();
          case FLAG -> store.isAtomic() || store.access().stored() instanceof Constant;
        };
  }

  private static Hazard earlyStore(Handover handover) {
    Follow follow = handover.follow();
    Hazard hazard =
        earlyStore(handover.publication())
            .note(follow.load(), "another thread reads " + Words.name(follow.load()) + " here");
    return hazard
        .note(
            follow.use(),
            follow.kind() == Follow.Kind.GUARD
                ? "and then reads " + Words.name(follow.use()) + " here"
                : "and follows it here")
        .failsIn(handover.scenario());
  }

  private static Hazard earlyStore(Publication publication) {
    Site store = publication.store();
    String what =
        switch (publication.kind()) {
          case FRESH_OBJECT ->
              "the new object in " + Words.name(store) + " before the writes that built it";
          case FOREIGN_OBJECT ->
              "the object in " + Words.name(store) + " before the writes that built it";
          case ACQUIRED_OBJECT ->
              "the object in "
                  + Words.name(store)
                  + " before its contents, as far as the specification goes; real processors keep this order";
          case ADDRESS, FLAG ->
              "this store to "
                  + Words.name(store)
                  + " before the earlier write to "
                  + Words.name(publication.data());
        };
    return new Hazard(store, Hazard.Aspect.WRITE, "another thread may see " + what)
        .causedBy(publication.data().node().id() == 0 ? store : publication.data())
        .note(publication.data(), "this thread " + Words.written(publication))
        .noteFences(publication.leg(), "this fence does not order earlier stores")
        .advise(advice(store))
        .pedanticIf(publication.kind() == Publication.Kind.ACQUIRED_OBJECT);
  }

  /** A new object, stored atomically for readers that are all out of view. */
  private static Optional<Hazard> unreadObject(Site store, View view) {
    if (!store.isAtomic()
        || !view.races().isOpen(store.variable())
        || store.variable().field().isEmpty()
        || view.readers(store.variable()).anyMatch(load -> !load.equals(store))) {
      return Optional.empty();
    }
    return view.publications()
        .ofValue(store, Cover.UNFENCED)
        .filter(
            publication ->
                publication.kind() == Publication.Kind.FRESH_OBJECT
                    && !view.races().isReleasedLater(store))
        .map(
            publication -> earlyStore(publication).failsIn(publication.scenario(Optional.empty())));
  }

  private static Optional<Hazard> unlock(Site store) {
    SpinLocks locks = store.method().file().spinLocks();
    return locks
        .taker(store)
        .flatMap(
            taker ->
                locks
                    .unreleasedSection(store)
                    .map(
                        section ->
                            new Hazard(
                                    store,
                                    Hazard.Aspect.WRITE,
                                    Words.operation(store)
                                        + " frees the lock "
                                        + Words.name(store)
                                        + " without releasing, so the next holder may miss this one's writes")
                                .note(taker, "the lock is taken here")
                                .advise(advice(store))
                                .failsIn(
                                    Scenario.handover(Optional.of(section), Optional.empty()))));
  }

  private static Optional<Hazard> lateFence(Site store, View view) {
    return view.publications()
        .fenceBehind(store)
        .map(
            fence ->
                new Hazard(
                        store,
                        Hazard.Aspect.WRITE,
                        "another thread may see this store to "
                            + Words.name(store)
                            + " before earlier writes, since the fence comes after it")
                    .beside(fence)
                    .note(fence, "this fence orders only later stores, and none follows it")
                    .advise("move the fence before the store")
                    .failsIn(
                        Scenario.handover(
                            Leg.between(
                                store.at(store.graph().entry()), store, Publications::isStoreFence),
                            Optional.empty())));
  }

  private static String advice(Site store) {
    return Words.release(store)
        + ", or put VarHandle.releaseFence() between those writes and this store";
  }
}
