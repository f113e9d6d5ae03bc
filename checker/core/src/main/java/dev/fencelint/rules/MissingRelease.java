package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.contracts.Contracts;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Barrier;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.link.Contract;
import dev.fencelint.protocols.Follow;
import dev.fencelint.protocols.Handover;
import dev.fencelint.protocols.LockedPublications;
import dev.fencelint.protocols.Passage;
import dev.fencelint.protocols.Publication;
import dev.fencelint.protocols.Publications.Cover;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.protocols.Sections;
import dev.fencelint.protocols.TrailingFences;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.threads.Evidence;
import dev.fencelint.threads.Sharing;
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
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    for (Site store : method.relaxedWrites()) {
      analysis
          .lockedPublications()
          .at(store)
          .map(MissingRelease::underLock)
          .or(
              () ->
                  analysis
                      .sharing()
                      .of(store)
                      .map(
                          evidence ->
                              (evidence.isByLock()
                                      && !isFlagOfDoubleCheck(store, evidence, analysis))
                                  ? evidence.weakened()
                                  : evidence)
                      .filter(
                          evidence ->
                              (!evidence.weak() || analysis.sharing().wantsWeakEvidence())
                                  && !analysis.accessorPairs().hasOrderedTwin(store))
                      .flatMap(
                          evidence ->
                              unreleased(store, analysis).map(hazard -> hazard.sharedBy(evidence))))
          .ifPresent(hazards);
    }
    if (analysis.contracts().lacks(method, Contract.RELEASES)) {
      hazards.accept(
          new Hazard(
                  method.entry(),
                  Hazard.Aspect.WRITE,
                  method.method().name()
                      + " is declared @Releases, but can return without releasing")
              .exactlyIn(method.graph().entry().frame())
              .advise("use a releasing store, or call VarHandle.releaseFence() first"));
    }
  }

  private static Optional<Hazard> unreleased(Site store, FileAnalysis analysis) {
    return analysis
        .handovers()
        .unreleased(store, MissingRelease::isMeant)
        .or(() -> analysis.validations().unreleasedEnd(store))
        .map(MissingRelease::earlyStore)
        .or(() -> analysis.sections().unreleased(store).map(MissingRelease::earlyClose))
        .or(() -> unreadObject(store, analysis))
        .or(() -> lateFence(store, analysis))
        .or(() -> declared(store, analysis));
  }

  private static boolean isFlagOfDoubleCheck(Site store, Evidence evidence, FileAnalysis analysis) {
    return evidence.kind() == Evidence.Kind.DOUBLE_CHECKED
        && store.access().type().isPrimitive()
        && analysis.index().writers(store.variable()).allMatch(Site::isLocked);
  }

  private static Hazard underLock(LockedPublications.Unlocked unlocked) {
    Site reader = unlocked.reader();
    return earlyStore(unlocked.publication())
        .note(
            reader,
            unlocked.isDoubleChecked()
                ? "the first check of this double-checked locking holds no lock"
                : "another thread reads " + Words.name(reader) + " here without the lock")
        .advise("declare " + Words.name(reader) + " volatile, and load it once into a local")
        .mendedBy(new Remedy.DeclareVolatile(unlocked.publication().store()))
        .regardlessOfCallees()
        .pedanticIf(!unlocked.isFirst())
        .failsIn(unlocked.scenario());
  }

  private static Optional<Hazard> declared(Site store, FileAnalysis analysis) {
    Contracts contracts = analysis.contracts();
    return contracts
        .unreleasedValue(store)
        .map(publication -> earlyStore(publication).failsIn(publication.scenario(Optional.empty())))
        .or(
            () ->
                contracts
                    .unreleased(store)
                    .map(
                        segment ->
                            new Hazard(
                                    store,
                                    Hazard.Aspect.WRITE,
                                    "another thread may see this store to "
                                        + Words.name(store)
                                        + " before earlier writes, although it is declared @Published")
                                .advise(advice(store))
                                .failsIn(
                                    Scenario.handover(Optional.of(segment), Optional.empty()))));
  }

  /** Whether the code shows that data is meant to travel this way. */
  private static boolean isMeant(Handover handover) {
    Site store = handover.publication().store();
    return Sharing.isDeclared(store.variable())
        || switch (handover.publication().kind()) {
          case FRESH_OBJECT -> true;
          case REUSED_OBJECT, FOREIGN_OBJECT, ACQUIRED_OBJECT ->
              handover.follow().load().access().mode().read().acquires();
          case ADDRESS -> store.isAtomic() || handover.follow().load().isAtomic();
          case FLAG, SECTION ->
              store.isAtomic()
                  || (store.isByChoice() && handover.follow().acquires())
                  || store.access().stored() instanceof Constant;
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
            switch (follow.kind()) {
              case GUARD ->
                  (follow.use().node().reads() ? "and then reads " : "and then writes ")
                      + Words.name(follow.use())
                      + " here";
              case RETURN -> "and hands it to its caller here";
              default -> "and follows it here";
            })
        .failsIn(handover.scenario());
  }

  private static Hazard earlyStore(Publication publication) {
    Site store = publication.store();
    String what =
        switch (publication.kind()) {
          case FRESH_OBJECT ->
              "the new object in " + Words.name(store) + " before the writes that built it";
          case REUSED_OBJECT ->
              "the object in "
                  + Words.name(store)
                  + " before the write to its "
                  + Words.name(publication.data());
          case FOREIGN_OBJECT ->
              "the object in " + Words.name(store) + " before the writes that built it";
          case ACQUIRED_OBJECT ->
              "the object in "
                  + Words.name(store)
                  + " before its contents, as far as the specification goes; real processors keep this order";
          case ADDRESS, FLAG ->
              "this store to "
                  + Words.name(store)
                  + (publication.data().node().writes()
                      ? " before the earlier write to " + Words.name(publication.data())
                      : ", and change "
                          + Words.name(publication.data())
                          + ", before this thread has read that");
          case SECTION ->
              "this store to "
                  + Words.name(store)
                  + ", and go on, before this thread's earlier accesses are done";
        };
    return new Hazard(store, Hazard.Aspect.WRITE, "another thread may see " + what)
        .causedBy(publication.data().node().id() == 0 ? store : publication.data())
        .note(publication.data(), "this thread " + Words.written(publication))
        .noteFences(
            publication.segment(),
            "this fence does not order earlier "
                + (publication.data().node().reads() ? "loads" : "stores"))
        .advise(advice(store))
        .pedanticIf(publication.kind() == Publication.Kind.ACQUIRED_OBJECT);
  }

  /** A new object, stored atomically for readers that are all out of view. */
  private static Optional<Hazard> unreadObject(Site store, FileAnalysis analysis) {
    if (!store.isAtomic()
        || !AccessIndex.isOpen(store.variable())
        || store.variable().field().isEmpty()
        || analysis.index().readers(store.variable()).anyMatch(load -> !load.equals(store))) {
      return Optional.empty();
    }
    return analysis
        .publications()
        .ofValue(store, Cover.UNFENCED)
        .filter(
            publication ->
                publication.kind() == Publication.Kind.FRESH_OBJECT
                    && !analysis.threads().isReleasedLater(store))
        .map(
            publication -> earlyStore(publication).failsIn(publication.scenario(Optional.empty())));
  }

  private static Hazard earlyClose(Sections.Closing closing) {
    Site read = closing.passage().read();
    String words =
        switch (closing.passage().kind()) {
          case WAIT -> "another thread waits for %s here";
          case CLAIM -> "another thread takes %s here";
          case LAST -> "the last thread to step %s goes on from here";
        };
    return earlyStore(closing.publication())
        .note(
            read.at(
                closing.passage().kind() == Passage.Kind.LAST
                    ? closing.passage().way()
                    : read.node()),
            words.formatted(Words.name(read)))
        .failsIn(closing.publication().scenario(Optional.empty()));
  }

  private static Optional<Hazard> lateFence(Site store, FileAnalysis analysis) {
    return TrailingFences.misplaced(store, analysis.threads())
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
                            Ordering.gap(store.method().entry(), store, Barrier.RELEASE_OF_WRITE),
                            Optional.empty())));
  }

  private static String advice(Site store) {
    return Words.release(store)
        + ", or put VarHandle.releaseFence() between those writes and this store";
  }
}
