package dev.fencelint.cli.mutate;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.cli.check.Configuration;
import dev.fencelint.cli.check.NewFindings;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Review;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Checks files with one weakening in place, until one has a new finding. */
final class Trial implements SourceCheck.Listener {
  /**
   * A strong CAS has no acquire or release form but the weak one. That it may then fail spuriously
   * is a side effect, and no sign that the ordering is defended.
   */
  private static final String SIDE_EFFECT = "WeakCasNotRetried";

  private final Weakening weakening;
  private final Results before;
  private final Set<URI> affected;
  private Optional<Finding> caughtBy = Optional.empty();
  private Optional<String> failure = Optional.empty();

  Trial(Weakening weakening, Results before, Set<URI> affected) {
    this.weakening = weakening;
    this.before = before;
    this.affected = affected;
  }

  Outcome run(List<SourceFile> visible, Configuration configuration, List<Path> classPath)
      throws IOException {
    List<SourceFile> files =
        visible.stream().map(f -> f.equals(weakening.file()) ? weakening.apply() : f).toList();
    Optional<String> broken =
        new SourceCheck(configuration, classPath, this)
            .run(files).broken().stream()
                .filter(file -> affected.contains(file.at().file()))
                .filter(
                    file ->
                        before.broken().stream()
                            .noneMatch(old -> old.at().file().equals(file.at().file())))
                .map(Results.BrokenFile::message)
                .findFirst();
    return new Outcome(
        weakening, caughtBy, caughtBy.isPresent() ? Optional.empty() : broken.or(() -> failure));
  }

  @Override
  public void checked(int count, int total) {}

  @Override
  public boolean wants(SourceFile file) {
    return caughtBy.isEmpty() && affected.contains(file.toUri());
  }

  @Override
  public void reviewed(SourceFile file, Review review, Supplier<Optional<FileAnalysis>> facts) {
    Review old = before.reviews().get(file.toUri());
    FileReport unchanged = old == null ? FileReport.EMPTY : old.report();
    FileReport report = review.report();
    caughtBy =
        NewFindings.between(unchanged, report).stream()
            .filter(finding -> !finding.rule().name().equals(SIDE_EFFECT))
            .findFirst();
    if (report.skipped().size() > unchanged.skipped().size()) {
      failure = Optional.of(report.skipped().get(0).reason());
    }
  }
}
