package dev.fencelint.explorer.report;

import static java.util.stream.Collectors.joining;

import dev.fencelint.model.Execution;
import dev.fencelint.model.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A failing run, in the user's names.
 *
 * @param symptom a headline, and then the calls or the waiting threads
 * @param exception the class of the exception, or empty for a hang
 * @param causes sentences on what the run needed
 * @param remedies changes that together would make this run impossible
 * @param output the end of what the run printed
 */
public record Failure(
    List<String> symptom,
    String exception,
    boolean needsReordering,
    List<Step> steps,
    List<String> causes,
    List<String> remedies,
    String output,
    long seed,
    Optional<Drawing> drawing) {

  private static final int WIDEST_LANE = 24;
  private static final int LINE = 100;

  /** One row of the run. A gap in the numbers stands for rows that are left out. */
  public record Step(int number, String thread, String place, String deed, String remark) {}

  /** The heart of the run, in which each value is the number of its write. */
  public record Drawing(
      Execution execution, Map<Position, String> captions, Map<Integer, String> threads) {}

  /** The report, without the way to replay it. It has no control characters but line ends. */
  public String text() {
    List<String> lines = new ArrayList<>(symptom);
    if (!steps.isEmpty()) {
      lines.add("");
      addSteps(lines);
    }
    lines.add("");
    causes.forEach(
        cause ->
            lines.add(cause.replaceAll("(?=.{%d})(.{1,%d}) ".formatted(LINE + 1, LINE), "$1\n")));
    if (!remedies.isEmpty()) {
      lines.add("This run would be impossible with:");
      remedies.forEach(remedy -> lines.add("  " + remedy));
    }
    if (!output.isEmpty()) {
      lines.add("\nIt printed:");
      output.lines().forEach(line -> lines.add("  " + line));
    }
    return printable(String.join("\n", lines)) + "\n";
  }

  /** Names and messages come from the code under test, and must not steer a terminal. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\t\n]]", "\uFFFD");
  }

  /** Each thread has a lane, in which its deeds start. */
  private void addSteps(List<String> lines) {
    List<String> threads = steps.stream().map(Step::thread).distinct().toList();
    int places = steps.stream().mapToInt(step -> step.place().length()).max().orElseThrow();
    int digits = String.valueOf(steps.get(steps.size() - 1).number()).length();
    int longest = threads.stream().mapToInt(String::length).max().orElseThrow();
    int lane = Math.min(longest, WIDEST_LANE) + 2;
    String row = "  %" + digits + "s  %-" + places + "s  %s";
    String titles =
        threads.stream().map(name -> ("%-" + (lane - 1) + "s ").formatted(name)).collect(joining());
    lines.add(row.formatted("", "", titles).stripTrailing());
    int last = 0;
    for (Step step : steps) {
      if (step.number() > last + 1) {
        lines.add(row.formatted("", "...", "").stripTrailing());
      }
      last = step.number();
      String indent = ("|" + " ".repeat(lane - 1)).repeat(threads.indexOf(step.thread()));
      String remark = step.remark().isEmpty() ? "" : "  <- " + step.remark();
      lines.add(row.formatted(step.number(), step.place(), indent + step.deed() + remark));
    }
  }
}
