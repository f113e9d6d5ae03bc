package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.link.Contract;
import dev.fencelint.protocols.DependentReads;
import dev.fencelint.protocols.Follow;
import dev.fencelint.protocols.Handover;
import dev.fencelint.protocols.Publication;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.protocols.Sections;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.threads.Sharing;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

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
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    for (Site load : method.relaxedReads()) {
      // Where the model refutes one account of a load, another may stand.
      List<Hazard> accounts = inferred(load, analysis).toList();
      (accounts.isEmpty() ? declared(load, analysis).stream() : accounts.stream()).forEach(hazards);
    }
    if (analysis.contracts().lacks(method, Contract.ACQUIRES)) {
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

  private static Stream<Hazard> inferred(Site load, FileAnalysis analysis) {
    if (!analysis.sharing().isDeliberate(load)
        || analysis.accessorPairs().hasOrderedTwin(load)
        || analysis.threads().isAcquiredAlready(load)) {
      return Stream.empty();
    }
    boolean declared = Sharing.isDeclared(load.variable());
    Predicate<Site> publishers = store -> declared || store.isAtomic() || Ordering.releases(store);
    return Stream.concat(
        Stream.concat(
                analysis.handovers().unacquired(load, publishers),
                analysis.validations().unacquiredStart(load).stream())
            .filter(handover -> !isCalleesToReport(handover.follow()))
            .map(handover -> earlyRead(handover, analysis)),
        analysis.sections().unacquired(load).map(MissingAcquire::earlyPassage).stream());
  }

  private static Optional<Hazard> declared(Site load, FileAnalysis analysis) {
    return analysis
        .contracts()
        .ofRead(load)
        .filter(contract -> !analysis.threads().isAcquiredAlready(load))
        .flatMap(
            contract ->
                analysis
                    .contracts()
                    .unacquired(load, contract)
                    .map(follow -> earlyRead(follow, contract)));
  }

  private static Hazard earlyRead(Follow follow, Contract contract) {
    Site load = follow.load();
    boolean standsIn = load.variable().isDeclared(Contract.UNACQUIRED);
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
            Words.earlyUse(follow) + " before the thread that published it " + Words.notYet(follow))
        .shownAt(follow.use())
        .note(load, why)
        .advise(advice(load, standsIn))
        .failsIn(Scenario.handover(Optional.empty(), Optional.of(follow.segment())));
  }

  private static String advice(Site load, boolean fenceOnly) {
    String fence = "add VarHandle.acquireFence() before this use";
    return load.access().isLoad() && !fenceOnly ? Words.acquire(load) + ", or " + fence : fence;
  }

  private static Hazard earlyRead(Handover handover, FileAnalysis analysis) {
    Follow follow = handover.follow();
    Site load = follow.load();
    Publication publication = handover.publication();
    String message =
        Words.earlyUse(follow)
            + " before the thread that stored "
            + Words.name(load)
            + " "
            + Words.notYet(follow);
    return new Hazard(load, Hazard.Aspect.READ, message)
        .shownAt(follow.use())
        .note(load, Words.operation(load) + " reads " + Words.name(load) + " without acquiring")
        .note(publication.data(), "another thread " + Words.written(publication))
        .note(publication.store(), "and then writes " + Words.name(load) + " here")
        .noteCallees(follow.segment(), "acquire")
        .noteFences(follow.segment(), Words.NO_LOAD_FENCE)
        .advise(advice(load, false))
        .pedanticIf(
            analysis.dependentReads().leansOnDependency(follow)
                || DependentReads.leansOnVolatileRead(follow)
                || (follow.kind() != Follow.Kind.GUARD
                    && analysis.dependentReads().isPlainByHabit(load))
                || isOnlyPassedThrough(handover, analysis))
        .failsIn(handover.scenario());
  }

  private static Hazard earlyPassage(Sections.Opening opening) {
    Site read = opening.passage().read();
    PathSegment segment = opening.follow().segment();
    String name = Words.name(read);
    String message =
        switch (opening.passage().kind()) {
          case WAIT ->
              "this wait for "
                  + name
                  + " ends without acquiring, so this thread may miss what the thread that ended it wrote before";
          case CLAIM ->
              Words.operation(read)
                  + " finds "
                  + name
                  + " free without acquiring, so this thread may miss the last holder's writes";
          case LAST ->
              Words.operation(read)
                  + " steps "
                  + name
                  + " without acquiring, so the last thread to do so may miss the others' writes";
        };
    return new Hazard(read, Hazard.Aspect.READ, message)
        .asLastResort()
        .note(
            opening.write(),
            "another thread writes "
                + name
                + " here"
                + (Ordering.releases(opening.write()) ? ", and releases" : ""))
        .note(segment.to(), Words.earlyUse(opening.follow()) + " here")
        .noteCallees(segment, "acquire")
        .advise(Words.acquire(read) + ", or add VarHandle.acquireFence() before going on")
        .failsIn(Scenario.handover(Optional.empty(), Optional.of(segment)));
  }

  /** Passing on what a method of another file returns adds nothing to that method's own fault. */
  private static boolean isCalleesToReport(Follow follow) {
    return follow.kind() == Follow.Kind.RETURN
        && !follow.load().visibleFrame().file().equals(follow.path().node().frame().file());
  }

  /** A caller's object that is stored relaxed and handed back unread may be a mere label. */
  private static boolean isOnlyPassedThrough(Handover handover, FileAnalysis analysis) {
    Variable variable = handover.follow().load().variable();
    return handover.follow().kind() == Follow.Kind.RETURN
        && handover.publication().kind() == Publication.Kind.FOREIGN_OBJECT
        && !Sharing.isDeclared(variable)
        && analysis.index().writers(variable).noneMatch(Ordering::releases);
  }
}
