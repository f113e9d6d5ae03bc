package dev.fencelint.cli.format;

import dev.fencelint.cli.check.Results;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import java.io.File;
import java.io.PrintWriter;
import java.util.List;

/**
 * Results as the workflow commands that GitHub Actions shows as annotations. It keeps only the
 * first few, and logs only their messages, so each message repeats the place and the rule.
 */
public final class GithubFormat {
  private final Results results;
  private final Checkout checkout = new Checkout();

  public GithubFormat(Results results) {
    this.results = results;
  }

  public void write(PrintWriter out) {
    for (Finding finding : results.findings()) {
      Excerpt excerpt = Excerpt.of(results.source(finding.at()).orElseThrow().text(), finding.at());
      List<String> details = FindingText.details(finding, results::pathOf);
      String headline =
          FindingText.place(results.pathOf(finding.at()), finding.at())
              + ": "
              + FindingText.headline(finding);
      out.printf(
          "::%s %s,col=%s,endColumn=%s,title=%s::%s%n",
          results.severityOf(finding).label(),
          place(finding.at()),
          excerpt.from() + 1,
          excerpt.to(),
          finding.rule().name(),
          data(headline + "\n" + String.join("\n", details)));
    }
    for (Notice notice : Notice.about(results)) {
      out.printf(
          "::%s %s,title=Fencelint::%s%n",
          notice.failure() ? "error" : "notice",
          place(notice.at()),
          data(notice.place() + ": " + notice.message()));
    }
  }

  private String place(Span at) {
    String name = data(checkout.pathOf(at.file()).toString().replace(File.separatorChar, '/'));
    return "file=%s,line=%s"
        .formatted(name.replace(":", "%3A").replace(",", "%2C"), Math.max(1, at.line()));
  }

  private static String data(String text) {
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
  }
}
