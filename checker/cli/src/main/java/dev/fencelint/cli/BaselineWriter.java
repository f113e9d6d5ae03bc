package dev.fencelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.check.BaselineUpkeep;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.format.Count;
import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.source.AtomicFile;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.Baseline;
import dev.fencelint.report.InvalidOptionException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Renews one baseline file. */
final class BaselineWriter {
  private final Baseline before;

  /** Refuses, before any analysis, a file that cannot be written or that holds something else. */
  BaselineWriter(Path file) throws BadInputException {
    if (!Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
      throw new BadInputException(file + ": its folder does not exist");
    }
    try {
      before = Files.exists(file) ? Baseline.read(file) : new Baseline(file, List.of());
    } catch (InvalidOptionException e) {
      throw new BadInputException(e.getMessage() + "; it was not overwritten", e);
    }
  }

  /** The same however the file was named. */
  Path realFile() {
    return before.realFile();
  }

  void write(Results results, Predicate<SourceFile> applies, PrintWriter err)
      throws BadInputException {
    if (!results.isComplete()) {
      throw new BadInputException(
          before.file() + " was not written; first fix or exclude what was not analysed");
    }
    Baseline after = BaselineUpkeep.updated(before, results, applies);
    try {
      AtomicFile.write(after.file(), after.text().getBytes(UTF_8));
    } catch (IOException e) {
      throw new BadInputException(after.file() + ": cannot be written (" + e + ")", e);
    }
    Summary.say(
        "wrote " + after.file() + ", with " + Count.of(after.entries().size(), "entry", "entries"),
        err);
  }
}
