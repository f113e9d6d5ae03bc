package dev.fencelint.cli.format;

import static dev.fencelint.cli.format.Html.element;
import static dev.fencelint.cli.format.Html.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.fencelint.cli.check.Results;
import dev.fencelint.report.Finding;
import dev.fencelint.report.RuleInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Results as one web page, which has no script and loads nothing. */
public final class HtmlFormat {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Fencelint report</title>
      """;

  private static final String SCOPE =
      "The graphs and verdicts are about the accesses shown, and not about the whole program.";

  private final Results results;
  private final Map<RuleInfo, Map<String, List<Finding>>> byRuleAndFile;

  public HtmlFormat(Results results) {
    this.results = results;
    byRuleAndFile =
        results.findings().stream()
            .collect(
                groupingBy(
                    Finding::rule,
                    () -> new TreeMap<>(Comparator.comparing(RuleInfo::name)),
                    groupingBy(
                        finding -> results.pathOf(finding.at()), LinkedHashMap::new, toList())));
  }

  public void write(PrintWriter out) throws IOException {
    List<Html> contents = new ArrayList<>();
    List<Html> main = new ArrayList<>(notices());
    byRuleAndFile.forEach((rule, files) -> addRule(rule, files, contents, main));
    Html header = element("header", element("h1", text("Fencelint")), element("p", text(counts())));
    Html nav = element("nav", header, element("ul", contents), element("p", text(SCOPE)));
    writePage(element("body", nav, element("main", main)), out);
  }

  static void writePage(Html body, PrintWriter out) throws IOException {
    out.print(HEAD);
    try (InputStream style =
        Objects.requireNonNull(HtmlFormat.class.getResourceAsStream("report.css"))) {
      out.println("<style>\n" + new String(style.readAllBytes(), UTF_8) + "</style>\n</head>");
    }
    out.println(body.markup());
    out.println("</html>");
  }

  private String counts() {
    return Count.findings(results.findings().size())
        + " in "
        + Count.files(results.files().size() - results.excluded().size())
        + (results.isComplete() ? "" : "; some code was not analysed");
  }

  private List<Html> notices() {
    List<Html> items = new ArrayList<>();
    for (Notice notice : Notice.about(results)) {

      items.add(element("li", text(notice.place() + ": " + notice.message())));
    }
    return items.isEmpty() ? items : List.of(element("ul", items).with("class", "notices"));
  }

  private void addRule(
      RuleInfo rule, Map<String, List<Finding>> files, List<Html> contents, List<Html> main) {
    List<Html> links = new ArrayList<>();
    List<Html> section = new ArrayList<>();
    section.add(element("h2", text(rule.name())));
    section.add(element("p", text(rule.summary())).with("class", "summary"));
    files.forEach(
        (path, findings) -> {
          section.add(element("h3", text(path)));
          for (Finding finding : findings) {
            String id = rule.name() + "-" + (links.size() + 1);
            Html place = text(finding.at().fileName() + ":" + finding.at().line());
            links.add(element("li", element("a", place).with("href", "#" + id)));
            section.add(new HtmlFinding(finding, results).article().with("id", id));
          }
        });
    Html link =
        element("a", text(rule.name() + " (" + links.size() + ")")).with("href", "#" + rule.name());
    contents.add(element("li", link, element("ul", links)));
    main.add(element("section", section).with("id", rule.name()));
  }
}
