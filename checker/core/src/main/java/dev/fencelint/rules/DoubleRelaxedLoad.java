package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.protocols.Reloads;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.threads.Evidence;
import java.util.Optional;
import java.util.function.Consumer;

/** One relaxed load is tested, and code that relies on the test uses another. */
final class DoubleRelaxedLoad implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "DoubleRelaxedLoad",
        "One relaxed load of a variable is tested, and another is used.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    for (Site load : method.relaxedReads()) {
      if (load.access().isLoad() && load.siblings().size() > 1) {
        analysis
            .sharing()
            .of(load)
            .filter(
                evidence ->
                    analysis.threads().mayChange(load)
                        && !analysis.lockedPublications().isInBrokenCheck(load))
            .flatMap(
                evidence ->
                    analysis
                        .reloads()
                        .of(load)
                        .map(
                            reload ->
                                hazard(reload, analysis)
                                    .sharedBy(evidence)
                                    .pedanticIf(isUnsure(reload, evidence, analysis)))
                        .or(
                            () ->
                                analysis
                                    .reloads()
                                    .blindCas(load)
                                    .map(blind -> lostUpdate(load, blind))))
            .ifPresent(hazards);
      }
    }
  }

  private static Hazard lostUpdate(Site first, Reloads.BlindCas blind) {
    return new Hazard(
            blind.second(),
            Hazard.Aspect.READ,
            Words.name(first)
                + " is loaded twice, and the CAS expects this second load, so it overwrites an update that came between the two")
        .beside(first)
        .causedBy(blind.cas())
        .note(first, "the load that the new value comes from")
        .note(blind.cas(), "the CAS")
        .advise(
            "load "
                + Words.name(first)
                + " once into a local, then expect that local and compute from it");
  }

  private static Hazard hazard(Reloads.Reload reload, FileAnalysis analysis) {
    Site tested = reload.tested();
    boolean usesLater = reload.used().equals(reload.loads().to());
    Optional<Site> setter = analysis.resetters().setter(reload);
    // A store that may go to any element, or may store another value, is less sure a reason than
    // incoherence.
    Optional<Site> unsetter =
        analysis
            .resetters()
            .of(reload)
            .findFirst()
            .or(() -> analysis.resetters().unsetter(reload))
            .filter(
                store ->
                    reload.isCoherent()
                        || !(store.access().target() instanceof ElementOf
                            || store.access().stored() instanceof Phi));
    String again = Words.name(tested) + " is loaded twice, ";
    String message;
    if (!usesLater) {
      message = again + "and this load may have missed the value that the later one is tested for";
    } else if (unsetter.isPresent()) {
      message = again + "and another thread's store may undo the test before this second load";
    } else if (!reload.isCoherent()) {
      message =
          again
              + "and since a plain load is not coherent with another, this one may see an older value than the one tested";
    } else if (analysis.threads().isSetOnce(tested)) {
      message =
          again
              + "and this second load is redundant: it is safe only while nothing resets the variable";
    } else {
      message = again + "and this second load may see a newer value than the one tested";
    }
    Hazard hazard =
        new Hazard(reload.used(), Hazard.Aspect.READ, message)
            .beside(tested)
            .mendedBy(new Remedy.LoadOnce(reload, analysis.resetters().staysPassed(reload)))
            .alsoExplains(tested)
            .note(tested, "the load that is tested")
            .advise(
                "load " + Words.name(tested) + " once into a local, then test and use that local");
    unsetter.ifPresent(store -> hazard.note(store, "this store undoes the test"));
    setter.ifPresent(
        store -> hazard.note(store, "another thread sets " + Words.name(store) + " here"));
    if (!usesLater) {
      hazard.failsIn(Scenario.earlyLoad(reload.loads(), setter));
    } else if (unsetter.isPresent() || !reload.isCoherent()) {
      hazard.failsIn(Scenario.reload(reload.loads(), setter, unsetter));
    }
    return hazard;
  }

  /**
   * Whether there is too little to go on. A lock must be held by every store, of which one undoes
   * the test. Only double-checked locking itself is judged without one. Nor is a cache that nothing
   * resets worth a finding.
   */
  private static boolean isUnsure(Reloads.Reload reload, Evidence evidence, FileAnalysis analysis) {
    Site tested = reload.tested();
    if (evidence.kind() == Evidence.Kind.DOUBLE_CHECKED
        && analysis.lockedPublications().isOnlyFaultOfCheck(reload)) {
      return false;
    }
    if (evidence.kind() == Evidence.Kind.THREADS) {
      return analysis.guards().lazyStore(tested).isPresent()
          && analysis.resetters().of(reload).findAny().isEmpty();
    }
    return evidence.isByLock()
        && (analysis.resetters().of(reload).findAny().isEmpty()
            || !analysis.index().writers(tested.variable()).allMatch(Site::isLocked)
            || !reload.failsIfUndone()
            || analysis.callers().holdLockAround(tested)
            || analysis.callers().areOnlyTests(tested)
            || analysis.resetters().isUsedFreely(tested));
  }
}
