package dev.fencelint.cli.format;

import dev.fencelint.cli.check.Results;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.Options;
import java.io.PrintWriter;

/** Findings laid out like javac's diagnostics, which editors and terminals know how to link. */
public final class TextFormat {
  private final Results results;
  private final Options options;

  public TextFormat(Results results, Options options) {
    this.results = results;
    this.options = options;
  }

  public void write(PrintWriter out) {
    for (Finding finding : results.findings()) {
      out.println(
          String.join(
              ": ",
              results.pathOf(finding.at()) + ":" + finding.at().line(),
              options.severityOf(finding.rule()).label(),
              FindingText.headline(finding)));
      Excerpt excerpt = Excerpt.of(results.source(finding.at()).orElseThrow().text(), finding.at());
      out.println(excerpt.line());
      out.println(excerpt.underline());
      FindingText.details(finding, results::pathOf).forEach(line -> out.println("  " + line));
    }
  }
}
