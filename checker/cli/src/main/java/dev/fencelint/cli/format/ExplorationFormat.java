package dev.fencelint.cli.format;

import static dev.fencelint.cli.format.Html.element;
import static dev.fencelint.cli.format.Html.text;

import dev.fencelint.cli.litmus.Captions;
import dev.fencelint.cli.litmus.ExecutionGraph;
import dev.fencelint.explorer.Exploration;
import dev.fencelint.explorer.Explorer.Survey;
import dev.fencelint.explorer.Explorer.Weakened;
import dev.fencelint.explorer.report.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What {@code explore} found, as text and as a web page. */
public final class ExplorationFormat {
  private static final String NUMBERING =
      "In each box's first and last line, a value is the number of its write; 0 is any older one.";

  /** A part of the report, and the run that it tells of. */
  private record Section(String title, String body, Optional<Failure> failure) {}

  private final List<Section> sections = new ArrayList<>();

  public ExplorationFormat(String test, Survey survey, boolean weakened) {
    Exploration asWritten = survey.asWritten();
    add(test + ": " + asWritten.summary(), asWritten, "Replay it with --seed ");
    if (weakened && asWritten.failure().isEmpty()) {
      for (Weakened each : survey.weakened()) {
        if (isNeeded(each)) {
          add(
              "With " + each.place() + " weakened (" + each.change() + "):",
              each.exploration(),
              "Its seed is ");
        }
      }
      sections.add(
          new Section(count(survey.weakened()), table(survey.weakened()), Optional.empty()));
    }
  }

  private void add(String title, Exploration exploration, String beforeSeed) {
    Optional<Failure> failure = exploration.failure();
    String body = failure.map(run -> run.text() + beforeSeed + run.seed() + "\n").orElse("");
    sections.add(new Section(title, body, failure));
  }

  private static boolean isNeeded(Weakened weakened) {
    return weakened.exploration().failure().isPresent();
  }

  private static String count(List<Weakened> all) {
    long needed = all.stream().filter(ExplorationFormat::isNeeded).count();
    return all.isEmpty()
        ? "The test meets no ordering to weaken in the chosen classes."
        : "The test notices " + needed + " of " + all.size() + " weakenings:";
  }

  private static String table(List<Weakened> all) {
    int places = all.stream().mapToInt(each -> each.place().length()).max().orElse(1);
    int changes = all.stream().mapToInt(each -> each.change().length()).max().orElse(1);
    StringBuilder table = new StringBuilder();
    for (Weakened each : all) {
      table.append(
          ("  %-11s  %-" + places + "s  %-" + changes + "s  %s\n")
              .formatted(
                  isNeeded(each) ? "needed" : "not noticed",
                  each.place(),
                  each.change(),
                  each.exploration().summary()));
    }
    if (!all.stream().allMatch(ExplorationFormat::isNeeded)) {
      table.append(
          "\nOne that is not noticed is a gap in the test or a candidate to study, and no fix.\n");
    }
    return table.toString();
  }

  public void writeText(PrintWriter out) {
    List<String> parts = new ArrayList<>();
    for (Section section : sections) {
      parts.add(section.title() + "\n" + (section.body().isEmpty() ? "" : "\n" + section.body()));
    }
    Failure.printable(String.join("\n", parts)).lines().forEach(out::println);
  }

  public String page() throws IOException {
    List<Html> main = new ArrayList<>();
    for (Section section : sections) {
      main.add(element("h3", text(section.title())));
      if (!section.body().isEmpty()) {
        List<Html> parts = new ArrayList<>();
        parts.add(
            element(
                "pre", section.body().lines().map(line -> element("span", text(line))).toList()));
        section
            .failure()
            .flatMap(Failure::drawing)
            .ifPresent(drawing -> parts.add(figure(drawing)));
        main.add(element("article", parts));
      }
    }
    StringWriter page = new StringWriter();
    HtmlFormat.writePage(element("body", element("main", main)), new PrintWriter(page));
    return page.toString();
  }

  private static Html figure(Failure.Drawing drawing) {
    Captions captions = new Captions(drawing.captions(), drawing.threads());
    return element(
        "figure",
        new Html(ExecutionGraph.allowed(drawing.execution(), captions)),
        element("small", text(NUMBERING)));
  }
}
