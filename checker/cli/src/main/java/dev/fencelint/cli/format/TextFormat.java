package dev.fencelint.cli.format;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.litmus.Explanation;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.Options;
import dev.fencelint.report.Severity;
import java.io.PrintWriter;
import java.util.List;

/** Findings laid out like javac's diagnostics, which editors and terminals know how to link. */
public final class TextFormat {
  private final Results results;
  private final Options options;
  private final boolean colour;
  private final boolean explain;

  public TextFormat(Results results, Options options, boolean colour, boolean explain) {
    this.results = results;
    this.options = options;
    this.colour = colour;
    this.explain = explain;
  }

  public void write(PrintWriter out) {
    results.findings().forEach(finding -> write(finding, out));
  }

  private void write(Finding finding, PrintWriter out) {
    Severity severity = options.severityOf(finding.rule());
    Style alarm = severity == Severity.ERROR ? Style.ERROR : Style.WARNING;
    out.println(
        String.join(
            ": ",
            Style.PLACE.apply(results.pathOf(finding.at()) + ":" + finding.at().line(), colour),
            alarm.apply(severity.label(), colour),
            Style.PLAIN.apply(FindingText.headline(finding), colour)));
    Excerpt excerpt = Excerpt.of(results.source(finding.at()).orElseThrow().text(), finding.at());
    out.println(Style.PLAIN.apply(excerpt.line(), colour));
    out.println(alarm.apply(excerpt.underline(), colour));
    for (String line : FindingText.details(finding, results::pathOf)) {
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
