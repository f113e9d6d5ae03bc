package dev.fencelint.cli.format;

import dev.fencelint.cli.check.Results;
import dev.fencelint.ir.Span;
import dev.fencelint.report.FindingText;
import java.io.PrintWriter;

/** The closing lines of a check: what was not analysed, and the counts. */
public final class Summary {
  private Summary() {}

  public static void write(Results results, PrintWriter err) {
    results.broken().forEach(file -> err.println(note(results, file.at(), file.message())));
    results.skipped().forEach(s -> err.println(note(results, s.at(), FindingText.skipped(s))));
    long broken = results.broken().stream().map(file -> file.at().file()).distinct().count();
    err.println(
        "fencelint: %s, %s, %s skipped%s"
            .formatted(
                count(results.files().size(), "file"),
                count(results.findings().size(), "finding"),
                count(results.skipped().size(), "method"),
                broken == 0 ? "" : ", " + count(broken, "file") + " not fully analysed"));
  }

  private static String note(Results results, Span at, String message) {
    return results.pathOf(at) + ":" + at.line() + ": note: " + message;
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
