package dev.fencelint.cli.format;

import dev.fencelint.cli.check.Results;
import dev.fencelint.report.FileReport;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** The closing lines of a check: what was not analysed, what needs tidying up, and the counts. */
public final class Summary {
  private Summary() {}

  public static void write(Results results, PrintWriter err) {
    Notice.about(results).forEach(notice -> write(notice, err));
    results.notes().forEach(note -> say("note: " + note, err));
    int excluded = results.excluded().size();
    long broken = results.broken().stream().map(file -> file.at().file()).distinct().count();
    List<String> counts = new ArrayList<>();
    counts.add(Count.files(results.files().size() - excluded) + aside(excluded, "excluded"));
    counts.add(
        Count.findings(results.findings().size()) + aside(results.accepted(), "in the baseline"));
    counts.add(Count.of(results.skipped().size(), "method", "methods") + " skipped");
    if (broken > 0) {
      counts.add(Count.files(broken) + " not fully analysed");
    }
    long cut = results.cuts().stream().map(FileReport.Cut::at).distinct().count();
    if (cut > 0) {
      counts.add(cut + " of " + results.searched() + " searched methods cut short (--list-cuts)");
    }
    say(String.join(", ", counts), err);
  }

  public static void listCuts(Results results, PrintWriter err) {
    Notice.aboutCuts(results).forEach(notice -> write(notice, err));
  }

  /** Only what was not analysed, for a tool that has left out more code of its own. */
  public static void writeNotes(
      Results results, List<Results.BrokenFile> leftOut, PrintWriter err) {
    Notice.about(results).stream().filter(Notice::failure).forEach(notice -> write(notice, err));
    for (Results.BrokenFile code : leftOut) {
      write(new Notice(code.at(), results.pathOf(code.at()), code.message(), true), err);
    }
  }

  /** One line in the program's own name. It may quote file names and source. */
  public static void say(String message, PrintWriter err) {
    err.println("fencelint: " + Style.PLAIN.apply(message, false));
  }

  private static void write(Notice notice, PrintWriter err) {
    err.println(Style.PLAIN.apply(notice.place() + ": note: " + notice.message(), false));
  }

  private static String aside(long number, String where) {
    return number == 0 ? "" : " (" + number + " more " + where + ")";
  }
}
