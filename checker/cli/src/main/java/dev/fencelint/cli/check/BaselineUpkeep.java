package dev.fencelint.cli.check;

import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Baseline;
import dev.fencelint.report.Options;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Compares a baseline with a run's findings.
 *
 * <p>A run says nothing about the files that it did not analyse, or the rules that did not run.
 * Their entries are neither stale nor dropped.
 */
public final class BaselineUpkeep {
  private final Baseline baseline;
  private final List<Baseline.Entry> found = new ArrayList<>();
  private final Set<String> analysedPaths = new HashSet<>();
  private final Set<String> idleRules = new HashSet<>();

  public BaselineUpkeep(Baseline baseline, Results results, Options options) {
    this.baseline = baseline;
    Rules.all().stream()
        .map(Rule::info)
        .filter(rule -> !options.runs(rule))
        .forEach(rule -> idleRules.add(rule.name()));
    for (SourceFile file : results.files().values()) {
      String path = baseline.pathOf(file.path());
      if (results.isComplete(file.toUri())) {
        analysedPaths.add(path);
      }
      results
          .fingerprintsIn(file.toUri())
          .forEach(print -> found.add(new Baseline.Entry(path, print.signature())));
    }
  }

  /** The entries that no longer stand for a finding. */
  Baseline stale() {
    Map<Baseline.Entry, Integer> unclaimed = new HashMap<>();
    found.forEach(entry -> unclaimed.merge(entry, 1, Integer::sum));
    List<Baseline.Entry> stale = new ArrayList<>();
    for (Baseline.Entry entry : baseline.entries()) {
      if (unclaimed.merge(entry, -1, Integer::sum) < 0 && isJudged(entry)) {
        stale.add(entry);
      }
    }
    return new Baseline(baseline.file(), stale);
  }

  /** The baseline that accepts the findings of a complete run. */
  public Baseline updated() {
    List<Baseline.Entry> entries = new ArrayList<>(found);
    baseline.entries().stream().filter(entry -> !isJudged(entry)).forEach(entries::add);
    return new Baseline(baseline.file(), entries);
  }

  private boolean isJudged(Baseline.Entry entry) {
    return analysedPaths.contains(entry.path())
        ? !idleRules.contains(entry.signature().rule())
        : baseline.isOrphan(entry);
  }
}
