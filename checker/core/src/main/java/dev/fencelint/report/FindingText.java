package dev.fencelint.report;

import dev.fencelint.ir.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The words that every host shows. The host adds the position, severity and source line. */
public final class FindingText {
  private FindingText() {}

  /** The first line: the rule and what can go wrong. */
  public static String headline(Finding finding) {
    return "[" + finding.rule().name() + "] " + finding.message();
  }

  /** The lines below the source: the other accesses, then the fix. */
  public static List<String> details(Finding finding, Function<Span, String> fileName) {
    List<String> lines = new ArrayList<>();
    finding.related().forEach(note -> lines.add(note(note, fileName)));
    lines.add(fix(finding));
    return lines;
  }

  /** The line of one other access. */
  public static String note(Finding.Note note, Function<Span, String> fileName) {
    return place(fileName.apply(note.at()), note.at()) + ": " + note.message();
  }

  /** The file and the line, unless there is none, as in a class file without debug information. */
  public static String place(String file, Span at) {
    return at.line() > 0 ? file + ":" + at.line() : file;
  }

  /** The last line. */
  public static String fix(Finding finding) {
    return "fix: " + finding.advice();
  }

  /** The note on a method that was not analysed. */
  public static String skipped(FileReport.Skipped skipped) {
    return "Fencelint skipped " + skipped.method() + ": " + skipped.reason();
  }
}
