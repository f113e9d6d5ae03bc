package dev.fencelint.errorprone;

import com.google.errorprone.BugPattern.SeverityLevel;
import com.google.errorprone.VisitorState;
import com.google.errorprone.bugpatterns.BugChecker;
import com.google.errorprone.fixes.SuggestedFix;
import com.google.errorprone.matchers.Description;
import com.sun.source.tree.CompilationUnitTree;
import dev.fencelint.plugin.Warning;
import dev.fencelint.report.Fix;
import dev.fencelint.report.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reports the findings of the rule that has this check's name.
 *
 * <p>It matches whole files, so Error Prone applies no {@code @SuppressWarnings}. Fencelint has
 * applied them already, in the same way as in every other host.
 */
abstract class RuleCheck extends BugChecker implements BugChecker.CompilationUnitTreeMatcher {
  @Override
  public final Description matchCompilationUnit(CompilationUnitTree unit, VisitorState state) {
    List<Fix.Edit> taken = new ArrayList<>();
    for (Warning warning : SharedAnalysis.of(state).warningsIn(unit)) {
      // Of a fix that overlaps an earlier one, a patch would hold only the other parts.
      Optional<Fix> fix = warning.finding().fix().filter(it -> !Fix.collide(taken, it.edits()));
      fix.ifPresent(it -> taken.addAll(it.edits()));
      if (warning.finding().rule().name().equals(canonicalName())) {
        state.reportMatch(describe(warning, fix));
      }
    }
    return Description.NO_MATCH;
  }

  // overrideSeverity is restricted because it overrules -Xep. Here the user has asked for that.
  @SuppressWarnings("RestrictedApi")
  private Description describe(Warning warning, Optional<Fix> fix) {
    Description.Builder description =
        buildDescription(warning.tree())
            .setMessage(warning.finding().message() + "\n" + warning.details());
    warning
        .severity()
        .map(chosen -> chosen == Severity.ERROR ? SeverityLevel.ERROR : SeverityLevel.WARNING)
        .ifPresent(description::overrideSeverity);
    fix.map(RuleCheck::suggest).ifPresent(description::addFix);
    return description.build();
  }

  private static SuggestedFix suggest(Fix fix) {
    SuggestedFix.Builder suggestion = SuggestedFix.builder().setShortDescription(fix.description());
    fix.edits().forEach(edit -> suggestion.replace(edit.start(), edit.end(), edit.replacement()));
    return suggestion.build();
  }
}
