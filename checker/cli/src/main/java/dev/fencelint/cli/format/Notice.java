package dev.fencelint.cli.format;

import dev.fencelint.cli.check.BaselineUpkeep;
import dev.fencelint.cli.check.Results;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Baseline;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.Review;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that a run has to say besides its findings.
 *
 * @param at its line is 0 if it is about a whole file
 * @param path how to name the file to the user
 * @param failure whether it is about code that was not analysed, and not about tidying up
 */
public record Notice(Span at, String path, String message, boolean failure) {
  public static List<Notice> about(Results results) {
    List<Notice> all = new ArrayList<>();
    results.broken().forEach(file -> all.add(in(results, file.at(), file.message(), true)));
    results.skipped().forEach(s -> all.add(in(results, s.at(), FindingText.skipped(s), true)));
    for (Review.UnusedSuppression unused : results.unusedSuppressions()) {
      String message = "unused suppression: \"" + unused.name() + "\" silences nothing here";
      all.add(in(results, unused.at(), message, false));
    }
    for (Baseline baseline : results.baselines()) {
      for (Baseline.Entry stale : BaselineUpkeep.stale(baseline, results)) {
        all.add(of(baseline.file(), "stale baseline entry: " + stale.line()));
      }
      if (baseline.entries().stream().anyMatch(Baseline.Entry::format1)) {
        all.add(
            of(
                baseline.file(),
                "entries of format 1 can hide new findings; renew them with --write-baseline"));
      }
    }
    return all;
  }

  /** The methods whose analysis met a bound. */
  public static List<Notice> aboutCuts(Results results) {
    return results.cuts().stream()
        .map(
            cut ->
                in(
                    results,
                    cut.at(),
                    "a finding in " + cut.method() + " may be missing: " + cut.bound().reason(),
                    false))
        .toList();
  }

  String place() {
    return FindingText.place(path, at);
  }

  private static Notice in(Results results, Span at, String message, boolean failure) {
    return new Notice(at, results.pathOf(at), message, failure);
  }

  private static Notice of(Path baseline, String message) {
    Span file = new Span(baseline.toAbsolutePath().normalize().toUri(), 0, 0, 0);
    return new Notice(file, baseline.toString(), message, false);
  }
}
