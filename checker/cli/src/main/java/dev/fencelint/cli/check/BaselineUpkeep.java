package dev.fencelint.cli.check;

import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Baseline;
import dev.fencelint.report.Identity;
import dev.fencelint.report.Options;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Compares a baseline with a run's findings.
 *
 * <p>A run says nothing about the files that it did not analyse, or the rules that did not run.
 * Their entries are neither stale nor dropped.
 */
public final class BaselineUpkeep {
  private final Baseline baseline;

  /** What would stand for the findings, in either format. */
  private final List<Baseline.Entry> found = new ArrayList<>();

  private final Map<String, Options> analysed = new HashMap<>();

  private BaselineUpkeep(Baseline baseline, Results results, Predicate<SourceFile> applies) {
    this.baseline = baseline;
    for (SourceFile file : results.files().values()) {
      Options options = results.configuration().of(file);
      if (!applies.test(file)) {
        continue;
      }
      String path = baseline.pathOf(file.path());
      if (results.isComplete(file.toUri())) {
        analysed.put(path, options);
      }
      for (Identity identity : results.identitiesIn(file.toUri())) {
        identity.accesses().forEach(each -> found.add(new Baseline.Entry(path, each.signature())));
        found.add(new Baseline.Entry(path, identity.place().signature(), true));
      }
    }
  }

  /** The entries that no longer stand for a finding, as the files that use the baseline show. */
  public static List<Baseline.Entry> stale(Baseline baseline, Results results) {
    Optional<Path> file = Optional.of(baseline.realFile());
    BaselineUpkeep upkeep =
        new BaselineUpkeep(
            baseline,
            results,
            source ->
                results.configuration().of(source).baseline().map(Baseline::realFile).equals(file));
    Map<Baseline.Entry, Integer> unclaimed = new HashMap<>();
    upkeep.found.forEach(entry -> unclaimed.merge(entry, 1, Integer::sum));
    List<Baseline.Entry> stale = new ArrayList<>();
    for (Baseline.Entry entry : baseline.entries()) {
      if (unclaimed.merge(entry, -1, Integer::sum) < 0 && upkeep.isJudged(entry)) {
        stale.add(entry);
      }
    }
    return stale;
  }

  /** The baseline that accepts the findings of some files in a complete run. */
  public static Baseline updated(
      Baseline baseline, Results results, Predicate<SourceFile> applies) {
    BaselineUpkeep upkeep = new BaselineUpkeep(baseline, results, applies);
    List<Baseline.Entry> entries = new ArrayList<>(upkeep.found);
    entries.removeIf(Baseline.Entry::format1);
    baseline.entries().stream().filter(entry -> !upkeep.isJudged(entry)).forEach(entries::add);
    return new Baseline(baseline.file(), entries);
  }

  private boolean isJudged(Baseline.Entry entry) {
    Options options = analysed.get(entry.path());
    return options == null
        ? baseline.isOrphan(entry)
        : Rules.all().stream()
            .map(Rule::info)
            .noneMatch(rule -> rule.name().equals(entry.signature().rule()) && !options.runs(rule));
  }
}
