package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.model.Model;
import dev.fencelint.proof.Pattern;
import dev.fencelint.proof.Trials;
import dev.fencelint.repair.Remedy;
import dev.fencelint.repair.Repair;
import dev.fencelint.repair.Repairs;
import dev.fencelint.repair.Rewriter;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Fix;
import dev.fencelint.report.Profile;
import dev.fencelint.report.Proof;
import java.util.Optional;

/** Gives the memory model the last word on a hazard, and on its fix. */
final class Judge {
  private final Repairs repairs;
  private final Trials trials;

  Judge(FileAnalysis analysis, Rewriter rewriter) {
    repairs = new Repairs(analysis, rewriter);
    trials = new Trials(analysis.program());
  }

  /** The profile that shows a hazard; empty if the model refutes it. */
  static Optional<Profile> profileOf(Hazard hazard) {
    Pattern pattern = hazard.scenario().map(Pattern::of).orElse(null);
    if (pattern == null) {
      return Optional.of(hazard.profile());
    }
    Optional<Pattern> weakened = weakened(hazard, pattern);
    if (weakened.isPresent()) {
      return Optional.of(hazard.profile()).filter(any -> weakened.get().isForbiddenBy(Model.SPEC));
    } else if (!pattern.isForbiddenBy(Model.CUMULATIVE)) {
      return Optional.of(hazard.profile());
    }
    return pattern.isForbiddenBy(Model.SPEC) ? Optional.empty() : Optional.of(Profile.PEDANTIC);
  }

  /** The finding with its fix and its proof, as far as it has them. */
  Finding complete(Finding finding, Hazard hazard) {
    Optional<Pattern> pattern = hazard.scenario().map(Pattern::of);
    Optional<Pattern> weakened = pattern.flatMap(before -> weakened(hazard, before));
    Optional<Repair> repair = hazard.remedy().flatMap(repairs::of);
    boolean orderingMayDo =
        !(hazard.remedy().orElse(null) instanceof Remedy.LoadOnce once) || once.orAcquire();
    if (repair.isEmpty() && weakened.isEmpty() && orderingMayDo) {
      repair = pattern.flatMap(before -> repairs.forbidding(before, hazard.fault()));
    }
    Optional<Pattern> after =
        weakened.isPresent() ? weakened : repair.flatMap(chosen -> pattern.map(chosen.effect()));
    Optional<Fix> fix = repair.map(Repair::fix);
    Optional<Proof> proof = pattern.map(before -> trials.proof(before, after));
    return new Finding(
        finding.rule(),
        finding.at(),
        finding.message(),
        finding.related(),
        fix.map(Fix::description).orElse(finding.advice()),
        fix,
        proof);
  }

  private static Optional<Pattern> weakened(Hazard hazard, Pattern pattern) {
    return hazard.remedy().orElse(null) instanceof Remedy.Weakening weakening
        ? Optional.of(Repairs.weakened(pattern, weakening))
        : Optional.empty();
  }
}
