package dev.fencelint.cli.check;

import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Finding;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one run of the checker gave, with each list in the order of the files' paths. */
public record Results(
    Map<URI, SourceFile> files,
    List<Finding> findings,
    List<FileReport.Skipped> skipped,
    List<BrokenFile> broken) {

  /** A file that javac could not take in whole, with the place and the reason. */
  public record BrokenFile(Span at, String message) {}

  /** Whether all the code was analysed. */
  public boolean isComplete() {
    return skipped.isEmpty() && broken.isEmpty();
  }

  /** The file that holds the span; empty if that is a class file. */
  public Optional<SourceFile> source(Span span) {
    return Optional.ofNullable(files.get(span.file()));
  }

  /** How to name the span's file to the user. */
  public String pathOf(Span span) {
    return source(span).map(file -> file.path().toString()).orElseGet(span::fileName);
  }
}
