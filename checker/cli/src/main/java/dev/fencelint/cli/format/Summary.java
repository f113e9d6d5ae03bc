package dev.fencelint.cli.format;

import dev.fencelint.cli.check.Results;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The closing lines of a check: what was not analysed, what needs tidying up, and the counts. */
public final class Summary {
  private Summary() {}

  public static void write(Results results, PrintWriter err) {
    Notice.about(results).forEach(notice -> write(notice, err));
    int excluded = results.excluded().size();
    long broken = results.broken().stream().map(file -> file.at().file()).distinct().count();
    List<String> counts = new ArrayList<>();
    counts.add(count(results.files().size() - excluded, "file") + aside(excluded, "excluded"));
    counts.add(
        count(results.findings().size(), "finding") + aside(results.accepted(), "in the baseline"));
    counts.add(count(results.skipped().size(), "method") + " skipped");
    if (broken > 0) {
      counts.add(count(broken, "file") + " not fully analysed");
    }
    err.println("fencelint: " + String.join(", ", counts));
  }

  /** Only what was not analysed, for a tool that has left out more code of its own. */
  public static void writeNotes(
      Results results, List<Results.BrokenFile> leftOut, PrintWriter err) {
    Notice.about(results).stream().filter(Notice::failure).forEach(notice -> write(notice, err));
    for (Results.BrokenFile code : leftOut) {
      write(new Notice(code.at(), results.pathOf(code.at()), code.message(), true), err);
    }
  }

  private static void write(Notice notice, PrintWriter err) {
    String line = notice.at().line() > 0 ? ":" + notice.at().line() : "";
    err.println(Style.PLAIN.apply(notice.path() + line + ": note: " + notice.message(), false));
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static String aside(long number, String where) {
    return number == 0 ? "" : " (" + number + " more " + where + ")";
  }
}
