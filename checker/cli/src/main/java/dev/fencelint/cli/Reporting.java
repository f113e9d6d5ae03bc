package dev.fencelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.format.GithubFormat;
import dev.fencelint.cli.format.HtmlFormat;
import dev.fencelint.cli.format.SarifFormat;
import dev.fencelint.cli.format.TextFormat;
import dev.fencelint.cli.source.AtomicFile;
import dev.fencelint.cli.source.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;

/** The options of {@code check} that say how the findings are written, and where. */
final class Reporting {
  enum Format {
    TEXT,
    SARIF,
    HTML,
    GITHUB;

    // For the help and for shell completion.
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}; text by default.")
  Format format = Format.TEXT;

  @Option(names = "--explain", description = "Draw the failing execution below each finding.")
  boolean explain;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write this .sarif or .html file. May be repeated.")
  List<Path> reports = new ArrayList<>();

  @Option(
      names = "--category",
      paramLabel = "NAME",
      description = "Tells this run from others of the same commit, in SARIF.")
  Optional<String> category = Optional.empty();

  void validate() throws BadInputException {
    for (Path report : reports) {
      formatOf(report);
    }
  }

  void print(Results results, PrintWriter out) throws IOException {
    write(results, format, out);
  }

  void save(Results results) throws BadInputException {
    for (Path report : reports) {
      StringWriter text = new StringWriter();
      try {
        write(results, formatOf(report), new PrintWriter(text));
        Files.createDirectories(report.toAbsolutePath().resolveSibling(""));
        AtomicFile.write(report, text.toString().getBytes(UTF_8));
      } catch (IOException e) {
        throw new BadInputException(report + ": cannot be written (" + e + ")", e);
      }
    }
  }

  private void write(Results results, Format chosen, PrintWriter out) throws IOException {
    switch (chosen) {
      case TEXT -> new TextFormat(results, Ansi.AUTO.enabled(), explain).write(out);
      case SARIF -> new SarifFormat(results, Version.number(), category).write(out);
      case HTML -> new HtmlFormat(results).write(out);
      case GITHUB -> new GithubFormat(results).write(out);
    }
  }

  private static Format formatOf(Path report) throws BadInputException {
    for (Format format : List.of(Format.SARIF, Format.HTML)) {
      if (report.toString().endsWith("." + format)) {
        return format;
      }
    }
    throw new BadInputException("--report: " + report + " must end in .sarif or .html");
  }
}
