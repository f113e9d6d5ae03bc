package dev.fencelint.report;

import dev.fencelint.ir.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A file's report once the user's settings have been applied, and what those settings did.
 *
 * @param report what to show: nothing excluded, suppressed, turned off or in the baseline
 * @param identities of the findings to show, and of those that the baseline accepted
 */
public record Review(
    FileReport report,
    Map<Finding, Identity> identities,
    List<UnusedSuppression> unusedSuppressions) {
  public Review {
    identities = Map.copyOf(identities);
    unusedSuppressions = List.copyOf(unusedSuppressions);
  }

  /** As if the findings had not been made. */
  public Review without(Set<Finding> dropped) {
    List<Finding> shown = new ArrayList<>(report.findings());
    shown.removeAll(dropped);
    Map<Finding, Identity> known = new HashMap<>(identities);
    known.keySet().removeAll(dropped);
    return new Review(new FileReport(shown, report.skipped()), known, unusedSuppressions);
  }

  /** A name in {@code @SuppressWarnings} that is Fencelint's, and silences nothing. */
  public record UnusedSuppression(Span at, String name) {}
}
