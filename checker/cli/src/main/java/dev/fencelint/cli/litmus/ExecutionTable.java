package dev.fencelint.cli.litmus;

import static java.util.stream.Collectors.joining;

import dev.fencelint.model.Edge;
import dev.fencelint.model.Event;
import dev.fencelint.model.Execution;
import dev.fencelint.model.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Draws an execution for a terminal: threads side by side, with what each read saw. */
public final class ExecutionTable {
  private static final int PAGE_WIDTH = 100;
  private static final int NARROWEST_WRAP = 24;
  private static final String SEPARATOR = " | ";

  private final Execution execution;
  private final Captions captions;
  private final Narration narration;
  private final int threads;

  private ExecutionTable(Execution execution, Captions captions) {
    this.execution = execution;
    this.captions = captions;
    narration = new Narration(execution);
    threads = execution.test().threads().size();
  }

  /** The lines of the drawing, without line ends. Long captions and titles wrap. */
  public static List<String> draw(Execution execution, Captions captions) {
    ExecutionTable table = new ExecutionTable(execution, captions);
    List<String> lines = table.grid();
    List<String> notes = table.notes();
    if (!notes.isEmpty()) {
      lines.add("");
      lines.addAll(notes);
    }
    return List.copyOf(lines);
  }

  private List<String> grid() {
    List<List<String>> columns = IntStream.range(0, threads).mapToObj(this::title).toList();
    int rule = level(columns);
    int rows = execution.test().threads().stream().mapToInt(List::size).max().orElseThrow();
    int height = rule;
    for (int row = 0; row < rows; row++) {
      for (int thread = 0; thread < threads; thread++) {
        if (row < execution.test().threads().get(thread).size()) {
          columns.get(thread).addAll(cell(execution.event(new Position(thread, row))));
        }
      }
      height = level(columns);
    }

    List<Integer> widths =
        columns.stream().map(c -> c.stream().mapToInt(Monospace::width).max().orElse(0)).toList();
    List<String> lines = new ArrayList<>();
    for (int line = 0; line < height; line++) {
      List<String> parts = new ArrayList<>();
      for (int thread = 0; thread < threads; thread++) {
        parts.add(Monospace.pad(columns.get(thread).get(line), widths.get(thread)));
      }
      lines.add(String.join(SEPARATOR, parts).stripTrailing());
    }
    lines.add(rule, widths.stream().map("-"::repeat).collect(joining("-+-")));
    return lines;
  }

  /** Pads the columns to one height, and returns it. */
  private static int level(List<List<String>> columns) {
    int height = columns.stream().mapToInt(List::size).max().orElseThrow();
    for (List<String> column : columns) {
      while (column.size() < height) {
        column.add("");
      }
    }
    return height;
  }

  private List<String> title(int thread) {
    return new ArrayList<>(Monospace.wrap(captions.title(thread), wrapWidth()));
  }

  private List<String> cell(Event event) {
    String indent = " ".repeat(narration.letter(event.position()).length() + 2);
    List<String> lines = new ArrayList<>(List.of(narration.heading(event)));
    String caption = captions.of(event.position()).orElse("");
    Monospace.wrap(caption, wrapWidth() - indent.length()).forEach(l -> lines.add(indent + l));
    narration.effect(event).ifPresent(effect -> lines.add(indent + effect));
    return lines;
  }

  private int wrapWidth() {
    return Math.max(NARROWEST_WRAP, PAGE_WIDTH / threads - SEPARATOR.length());
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (String variable : execution.test().variables()) {
      List<Position> writes = execution.writes(variable);
      if (writes.size() > 1) {
        String order = writes.stream().map(narration::letter).collect(joining(", "));
        notes.add("coherence order of " + variable + ": " + order);
      }
    }
    for (Edge sw : narration.tellingSw()) {
      notes.add(narration.letter(sw.from()) + " synchronises with " + narration.letter(sw.to()));
    }
    return notes;
  }
}
