package dev.fencelint.cli.litmus;

import static dev.fencelint.cli.litmus.Svg.CELL;
import static dev.fencelint.cli.litmus.Svg.LINE;

import dev.fencelint.cli.litmus.Arrow.Kind;
import dev.fencelint.cli.litmus.GraphLayout.Size;
import dev.fencelint.cli.litmus.Svg.Box;
import dev.fencelint.cli.litmus.Svg.Point;
import dev.fencelint.model.Event;
import dev.fencelint.model.Execution;
import dev.fencelint.model.Position;
import dev.fencelint.model.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Draws an execution as an SVG element, which can stand alone or inside an HTML page. */
public final class ExecutionGraph {
  private static final int MARGIN = 16;
  private static final int PADDING = 10;
  private static final int CAPTION_CELLS = 40;
  private static final int HEADING_CELLS = 64;
  private static final int BANNER_CELLS = 72;
  private static final int LEGEND_ARROW = 36;
  private static final String INK = "#1f2328";
  private static final String FAINT = "#57606a";
  private static final String RED = "#a40e26";

  private record Line(String text, String colour, boolean bold) {}

  private final Execution execution;
  private final Captions captions;
  private final Narration narration;
  private final boolean rejected;
  private final Svg svg = new Svg();

  private ExecutionGraph(Execution execution, Captions captions, boolean rejected) {
    this.execution = execution;
    this.captions = captions;
    this.rejected = rejected;
    narration = new Narration(execution);
  }

  /** An execution that the model allows. */
  public static String allowed(Execution execution, Captions captions) {
    return new ExecutionGraph(execution, captions, false)
        .draw("Allowed: " + execution.test().outcomeText(), "");
  }

  /** A candidate for a forbidden outcome, in dashed boxes under the reason why it cannot happen. */
  public static String rejected(Verdict.Rejection rejection, Captions captions) {
    Execution candidate = rejection.candidate();
    return new ExecutionGraph(candidate, captions, true)
        .draw("Forbidden: " + candidate.test().outcomeText(), Narration.why(rejection));
  }

  private String draw(String verdict, String reason) {
    List<Line> banner = lines(verdict, BANNER_CELLS, rejected ? RED : INK, true);
    banner.addAll(lines(reason, BANNER_CELLS, RED, false));
    write(MARGIN, MARGIN, banner);

    int titleHeight = 0;
    Map<Position, Size> sizes = new HashMap<>();
    for (Event event : execution.events()) {
      List<Line> title = title(event.position().thread());
      List<Line> body = body(event);
      titleHeight = Math.max(titleHeight, height(title));
      int width = Math.max(width(title), width(body)) + 2 * PADDING;
      sizes.put(event.position(), new Size(width, height(body) + 2 * PADDING));
    }
    List<Arrow> arrows = arrows();
    int top = MARGIN + height(banner) + LINE + titleHeight + PADDING / 2;
    GraphLayout layout = new GraphLayout(new Point(MARGIN, top), sizes, arrows);

    execution.events().forEach(event -> drawEvent(event, layout));
    arrows.forEach(arrow -> drawArrow(arrow.kind(), layout.route(arrow)));
    Point end =
        drawLegend(layout.bottom() + PADDING, Math.max(layout.right(), BANNER_CELLS * CELL));
    int right = Math.max(Math.max(layout.right(), end.x()), MARGIN + width(banner));
    return svg.element(right + MARGIN, end.y() + MARGIN, verdict);
  }

  private List<Arrow> arrows() {
    List<Arrow> arrows = new ArrayList<>();
    execution.rf().forEach(edge -> arrows.add(new Arrow(Kind.RF, edge)));
    narration.tellingSw().forEach(edge -> arrows.add(new Arrow(Kind.SW, edge)));
    // The rf edge into an update already says which write it follows.
    execution.co().stream()
        .filter(edge -> !execution.rf().contains(edge))
        .forEach(edge -> arrows.add(new Arrow(Kind.CO, edge)));
    execution.fr().forEach(edge -> arrows.add(new Arrow(Kind.FR, edge)));
    return arrows;
  }

  private void drawEvent(Event event, GraphLayout layout) {
    Position at = event.position();
    Box box = layout.box(at);
    svg.box(box, rejected ? "#fff8f8" : "#f6f8fa", rejected ? RED : FAINT, rejected);
    List<Line> body = body(event);
    write(box.x() + PADDING, box.y() + (box.height() - height(body)) / 2, body);
    if (at.index() == 0) {
      List<Line> title = title(at.thread());
      write(box.x() + PADDING, box.y() - PADDING / 2 - height(title), title);
    } else {
      int x = box.x() + box.width() / 2;
      int above = layout.box(new Position(at.thread(), at.index() - 1)).bottom();
      svg.arrow(Kind.PO, List.of(new Point(x, above), new Point(x, box.y())));
    }
  }

  private void drawArrow(Kind kind, List<Point> path) {
    svg.arrow(kind, path);
    Point start = path.get(0);
    int left = path.get(1).x() > start.x() ? start.x() : start.x() - GraphLayout.STUB;
    int inset = (GraphLayout.STUB - kind.label.length() * CELL) / 2;
    svg.text(left + inset, start.y() - 4, kind.label, kind.colour, true);
  }

  /** Returns the legend's bottom right corner. */
  private Point drawLegend(int top, int wrapAt) {
    int x = MARGIN;
    int y = top;
    int right = x;
    for (Kind kind : Kind.values()) {
      Line line = new Line(kind.label + ": " + kind.meaning, kind.colour, false);
      int width = LEGEND_ARROW + CELL + width(List.of(line));
      if (x + width > wrapAt) {
        x = MARGIN;
        y += LINE;
      }
      int middle = y + LINE / 2;
      svg.arrow(kind, List.of(new Point(x, middle), new Point(x + LEGEND_ARROW, middle)));
      write(x + LEGEND_ARROW + CELL, y, List.of(line));
      right = Math.max(right, x + width);
      x += width + 3 * CELL;
    }
    return new Point(right, y + LINE);
  }

  private List<Line> title(int thread) {
    return lines(captions.title(thread), CAPTION_CELLS, INK, true);
  }

  private List<Line> body(Event event) {
    String heading = narration.heading(event);
    List<Line> body = new ArrayList<>();
    // Word wrapping would leave the letter alone on a line, above an instruction that has no
    // spaces.
    int method = heading.lastIndexOf('.');
    if (Monospace.width(heading) > CAPTION_CELLS && method > 0) {
      body.addAll(lines(heading.substring(0, method), HEADING_CELLS, INK, true));
      heading = heading.substring(method);
    }
    body.addAll(lines(heading, HEADING_CELLS, INK, true));
    body.addAll(lines(captions.of(event.position()).orElse(""), CAPTION_CELLS, FAINT, false));
    body.addAll(lines(narration.effect(event).orElse(""), CAPTION_CELLS, INK, false));
    return body;
  }

  private void write(int x, int top, List<Line> lines) {
    int baseline = top - 5;
    for (Line line : lines) {
      baseline += LINE;
      svg.text(x, baseline, line.text(), line.colour(), line.bold());
    }
  }

  private static List<Line> lines(String text, int cells, String colour, boolean bold) {
    List<Line> lines = new ArrayList<>();
    Monospace.wrap(text, cells).forEach(line -> lines.add(new Line(line, colour, bold)));
    return lines;
  }

  private static int width(List<Line> lines) {
    return CELL * lines.stream().mapToInt(line -> Monospace.width(line.text())).max().orElse(0);
  }

  private static int height(List<Line> lines) {
    return LINE * lines.size();
  }
}
