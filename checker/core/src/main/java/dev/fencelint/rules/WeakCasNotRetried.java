package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.protocols.Retries;
import dev.fencelint.repair.Remedy;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.Optional;
import java.util.function.Consumer;

/** A weak CAS is trusted not to fail without a reason. */
final class WeakCasNotRetried implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "WeakCasNotRetried",
        "A weak CAS can fail for no reason, and is not tried again.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    method
        .sites()
        .filter(cas -> cas.access().mode().weak())
        .flatMap(
            cas -> trustedFailure(cas, analysis).or(() -> droppedResult(cas, analysis)).stream())
        .forEach(hazards);
  }

  private static Optional<Hazard> trustedFailure(Site cas, FileAnalysis analysis) {
    return analysis
        .retries()
        .finalFailure(cas)
        .map(cas::at)
        .flatMap(
            failure -> {
              boolean throwsAtOnce = Retries.onlyThrows(failure);
              String outcome =
                  throwsAtOnce
                      ? "this code then throws"
                      : "this code takes that as another thread's win";
              return throwsAtOnce || Retries.isClaim(cas)
                  ? Optional.of(hazard(cas, outcome).beside(failure))
                  : Optional.empty();
            });
  }

  private static Optional<Hazard> droppedResult(Site cas, FileAnalysis analysis) {
    return analysis.retries().isOnlyAdvance(cas)
        ? Optional.of(hazard(cas, "nothing else makes the update"))
        : Optional.empty();
  }

  private static Hazard hazard(Site cas, String outcome) {
    String message =
        Words.operation(cas)
            + " may fail although "
            + Words.name(cas)
            + " holds the expected value, and "
            + outcome;
    return new Hazard(cas, Hazard.Aspect.OPERATION, message)
        .mendedBy(new Remedy.StrongCas(cas))
        .advise("use compareAndSet, or try again while the variable holds the expected value");
  }
}
