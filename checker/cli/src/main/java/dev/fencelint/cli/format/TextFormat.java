package dev.fencelint.cli.format;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.litmus.Explanation;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.LikeFindings;
import dev.fencelint.report.Severity;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Findings laid out like javac's diagnostics, which editors and terminals know how to link. */
public final class TextFormat {
  private final Results results;
  private final boolean colour;
  private final boolean explain;

  public TextFormat(Results results, boolean colour, boolean explain) {
    this.results = results;
    this.colour = colour;
    this.explain = explain;
  }

  public void write(PrintWriter out) {
    for (List<Finding> group : LikeFindings.group(results.findings())) {
      write(group.get(0), group.subList(1, group.size()), out);
    }
  }

  private void write(Finding finding, List<Finding> alike, PrintWriter out) {
    String more =
        alike.isEmpty()
            ? ""
            : "; " + alike.size() + " more places in this file have the same fault";
    Severity severity = results.severityOf(finding);
    Style alarm = severity == Severity.ERROR ? Style.ERROR : Style.WARNING;
    out.println(
        String.join(
            ": ",
            Style.PLACE.apply(results.pathOf(finding.at()) + ":" + finding.at().line(), colour),
            alarm.apply(severity.label(), colour),
            Style.PLAIN.apply(FindingText.headline(finding) + more, colour)));
    Excerpt excerpt = Excerpt.of(results.source(finding.at()).orElseThrow().text(), finding.at());
    out.println(Style.PLAIN.apply(excerpt.line(), colour));
    out.println(alarm.apply(excerpt.underline(), colour));
    List<String> details = new ArrayList<>(FindingText.details(finding, results::pathOf));
    for (Finding other : alike) {
      Finding.Note note = new Finding.Note(other.at(), "the same fault");
      details.add(details.size() - 1, FindingText.note(note, results::pathOf));
    }
    for (String line : details) {
      Style style = line.equals(FindingText.fix(finding)) ? Style.FIX : Style.PLAIN;
      out.println("  " + style.apply(line, colour));
    }
    List<String> explanation = explain ? Explanation.lines(finding) : List.of();
    if (!explanation.isEmpty()) {
      out.println();
      explanation.forEach(line -> out.println(("  " + line).stripTrailing()));
      out.println();
    }
  }
}
