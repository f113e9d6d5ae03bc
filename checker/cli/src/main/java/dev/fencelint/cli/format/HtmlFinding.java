package dev.fencelint.cli.format;

import static dev.fencelint.cli.format.Html.element;
import static dev.fencelint.cli.format.Html.text;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.fix.Patch;
import dev.fencelint.cli.fix.UnifiedDiff;
import dev.fencelint.cli.litmus.Captions;
import dev.fencelint.cli.litmus.ExecutionGraph;
import dev.fencelint.cli.litmus.Explanation;
import dev.fencelint.model.Verdict;
import dev.fencelint.report.Finding;
import dev.fencelint.report.FindingText;
import dev.fencelint.report.Fix;
import dev.fencelint.report.Proof;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One finding on the web page: its source, its fix, and its execution before and after. */
final class HtmlFinding {
  private static final int CONTEXT = 2;

  private final Finding finding;
  private final Results results;
  private final String source;

  HtmlFinding(Finding finding, Results results) {
    this.finding = finding;
    this.results = results;
    source = results.source(finding.at()).orElseThrow().text();
  }

  Html article() {
    String severity = results.severityOf(finding).label();
    List<Html> problem = List.of(excerpt(), notes());
    List<Html> remedy = new ArrayList<>();
    remedy.add(element("p", element("b", text("Fix: ")), text(finding.advice())));
    finding.fix().ifPresent(fix -> remedy.add(diff(fix)));
    List<Html> parts = new ArrayList<>();
    parts.add(
        element(
            "h4",
            element("span", text(severity)).with("class", severity),
            text(" " + finding.message())));
    parts.add(pair(List.of(element("div", problem), element("div", remedy))));
    finding.proof().ifPresent(proof -> parts.addAll(proof(proof)));
    return element("article", parts);
  }

  private Html excerpt() {
    List<String> lines = source.lines().toList();
    int at = finding.at().line();
    List<Html> rows = new ArrayList<>();
    for (int line = Math.max(1, at - CONTEXT);
        line <= Math.min(lines.size(), at + CONTEXT);
        line++) {
      List<Html> code = line == at ? marked() : List.of(text(lines.get(line - 1)));
      rows.add(element("span", code).with("data-line", String.valueOf(line)));
    }
    return element("pre", rows).with("class", "source");
  }

  private List<Html> marked() {
    Excerpt excerpt = Excerpt.of(source, finding.at());
    String line = excerpt.line();
    return List.of(
        text(line.substring(0, excerpt.from())),
        element("mark", text(line.substring(excerpt.from(), excerpt.to()))),
        text(line.substring(excerpt.to())));
  }

  private Html notes() {
    List<Html> items = new ArrayList<>();
    for (Finding.Note note : finding.related()) {

      items.add(
          element(
              "li",
              element("code", text(FindingText.place(note.at().fileName(), note.at())))
                  .with("title", results.pathOf(note.at())),
              text(" " + note.message())));
    }
    return element("ul", items);
  }

  private Html diff(Fix fix) {

    List<Html> rows = new ArrayList<>();
    for (String line : UnifiedDiff.hunks(source, Patch.of(fix).applyTo(source), CONTEXT)) {
      String tag =
          switch (line.charAt(0)) {
            case '+' -> "ins";
            case '-' -> "del";
            case '@' -> "small";
            default -> "span";
          };
      rows.add(element(tag, text(line.replaceFirst("\r?\n$", ""))));
    }
    return element("pre", rows).with("class", "diff");
  }

  private static List<Html> proof(Proof proof) {
    List<Html> figures = new ArrayList<>();
    figures.add(figure(proof.before(), Explanation.verdictBefore(proof)));
    proof
        .after()
        .ifPresent(after -> figures.add(figure(after, Explanation.verdictAfter(proof, after))));
    List<Html> parts = new ArrayList<>(List.of(pair(figures)));
    Explanation.assumptions(proof)
        .forEach(sentence -> parts.add(element("p", text(sentence)).with("class", "assumed")));
    return parts;
  }

  private static Html figure(Proof.Trial trial, String verdict) {
    List<Html> parts = new ArrayList<>(List.of(element("figcaption", text(verdict))));
    graph(trial).ifPresent(svg -> parts.add(new Html(svg)));
    parts.add(element("code", text(Explanation.command(trial))));
    return element("figure", parts);
  }

  private static Optional<String> graph(Proof.Trial trial) {
    Captions captions = Explanation.captions(trial);
    if (trial.verdict() instanceof Verdict.Allowed allowed) {
      return Optional.of(ExecutionGraph.allowed(allowed.execution(), captions));
    }
    return trial.verdict() instanceof Verdict.Forbidden forbidden
        ? forbidden.rejection().map(rejection -> ExecutionGraph.rejected(rejection, captions))
        : Optional.empty();
  }

  private static Html pair(List<Html> sides) {
    return element("div", sides).with("class", "pair");
  }
}
