package dev.fencelint.cli.check;

import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Baseline;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Identity;
import dev.fencelint.report.Review;
import dev.fencelint.report.Severity;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What one run of the checker gave, with each list in the order of the files' paths.
 *
 * @param files the excluded ones too
 * @param reviews of the files that were analysed, in order
 * @param notes about the run as a whole; none is a failure
 */
public record Results(
    Map<URI, SourceFile> files,
    Configuration configuration,
    Set<URI> excluded,
    Map<URI, Review> reviews,
    List<BrokenFile> broken,
    List<String> notes) {

  /** A file that javac could not take in whole, with the place and the reason. */
  public record BrokenFile(Span at, String message) {}

  public List<Finding> findings() {
    return reviews.values().stream().flatMap(each -> each.report().findings().stream()).toList();
  }

  public List<FileReport.Skipped> skipped() {
    return reviews.values().stream().flatMap(each -> each.report().skipped().stream()).toList();
  }

  public List<FileReport.Cut> cuts() {
    return reviews.values().stream().flatMap(each -> each.report().cuts().stream()).toList();
  }

  /** How many methods had their paths searched. */
  public int searched() {
    return reviews.values().stream().mapToInt(each -> each.report().searched()).sum();
  }

  /** None from a broken file, where the finding may be in the part that was lost. */
  public List<Review.UnusedSuppression> unusedSuppressions() {
    return reviews.values().stream()
        .flatMap(each -> each.unusedSuppressions().stream())
        .filter(unused -> isComplete(unused.at().file()))
        .toList();
  }

  /** How many findings the baseline accepted. */
  public int accepted() {
    return reviews.values().stream().mapToInt(each -> each.identities().size()).sum()
        - findings().size();
  }

  /** The baselines that apply to some file, each once. */
  public List<Baseline> baselines() {
    Map<Path, Baseline> byPlace = new TreeMap<>();
    for (SourceFile file : new TreeMap<>(files).values()) {
      configuration
          .of(file)
          .baseline()
          .ifPresent(each -> byPlace.putIfAbsent(each.realFile(), each));
    }
    return List.copyOf(byPlace.values());
  }

  public Severity severityOf(Finding finding) {
    return configuration.of(source(finding.at()).orElseThrow()).severityOf(finding.rule());
  }

  public Identity identityOf(Finding finding) {
    Review review = Objects.requireNonNull(reviews.get(finding.at().file()));
    return Objects.requireNonNull(review.identities().get(finding));
  }

  /** Whether all the code was analysed. */
  public boolean isComplete() {
    return skipped().isEmpty() && broken.isEmpty();
  }

  /** The file that holds the span; empty if that is a class file. */
  public Optional<SourceFile> source(Span span) {
    return Optional.ofNullable(files.get(span.file()));
  }

  /** How to name the span's file to the user. */
  public String pathOf(Span span) {
    return source(span).map(file -> file.path().toString()).orElseGet(() -> nameOfOther(span));
  }

  /** A file of the source path, or a class file. */
  private static String nameOfOther(Span span) {
    if (!"file".equals(span.file().getScheme()) || !span.fileName().endsWith(".java")) {
      return span.fileName();
    }
    Path file = Path.of(span.file());
    Path here = Path.of("").toAbsolutePath();
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }

  /** These results as if the findings had not been made, with a note that says why. */
  public Results without(Set<Finding> dropped, String note) {
    Map<URI, Review> kept = new LinkedHashMap<>();
    reviews.forEach((file, review) -> kept.put(file, review.without(dropped)));
    List<String> more = Stream.concat(notes.stream(), Stream.of(note)).toList();
    return new Results(files, configuration, excluded, kept, broken, more);
  }

  boolean isComplete(URI file) {
    Review review = reviews.get(file);
    return (review == null || review.report().skipped().isEmpty())
        && broken.stream().noneMatch(each -> each.at().file().equals(file));
  }

  Collection<Identity> identitiesIn(URI file) {
    Review review = reviews.get(file);
    return review == null ? List.of() : review.identities().values();
  }
}
