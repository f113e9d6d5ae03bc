package dev.fencelint.cli.litmus;

import dev.fencelint.cli.litmus.Svg.Box;
import dev.fencelint.cli.litmus.Svg.Point;
import dev.fencelint.model.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Places events on a grid and routes arrows through the space between them, so that none crosses a
 * box. Each arrow has its own port on a box's side, and its own lane where it runs beside others.
 */
final class GraphLayout {
  /** The straight piece at each end of an arrow, long enough for its label. */
  static final int STUB = 30;

  private static final int PORT_SPACING = 18;
  private static final int LANE = 10;
  private static final int ROW_GAP = 36;
  private static final int CROSSING = 70;

  record Size(int width, int height) {}

  private final List<Arrow> arrows;
  private final int[] lefts;
  private final int[] widths;
  private final int[] tops;
  private final int[] heights;

  GraphLayout(Point origin, Map<Position, Size> sizes, List<Arrow> arrows) {
    this.arrows = arrows;
    widths = new int[1 + sizes.keySet().stream().mapToInt(Position::thread).max().orElseThrow()];
    heights = new int[1 + sizes.keySet().stream().mapToInt(Position::index).max().orElseThrow()];
    sizes.forEach(
        (at, size) -> {
          int ports = Math.max(ports(at, true).size(), ports(at, false).size());
          int height = Math.max(size.height(), (ports + 1) * PORT_SPACING);
          widths[at.thread()] = Math.max(widths[at.thread()], size.width());
          heights[at.index()] = Math.max(heights[at.index()], height);
        });
    lefts = new int[widths.length];
    lefts[0] = origin.x();
    for (int thread = 1; thread < lefts.length; thread++) {
      lefts[thread] = edgeOfLoops(thread - 1) + CROSSING + STUB;
    }
    tops = new int[heights.length];
    tops[0] = origin.y();
    for (int row = 1; row < tops.length; row++) {
      tops[row] = edgeOfDetours(row - 1) + ROW_GAP / 2;
    }
  }

  Box box(Position at) {
    return new Box(lefts[at.thread()], tops[at.index()], widths[at.thread()], heights[at.index()]);
  }

  int right() {
    int last = widths.length - 1;
    return loops(last).isEmpty() ? lefts[last] + widths[last] : edgeOfLoops(last);
  }

  int bottom() {
    return edgeOfDetours(heights.length - 1);
  }

  List<Point> route(Arrow arrow) {
    Position from = arrow.edge().from();
    Position to = arrow.edge().to();
    Point start = port(arrow, from);
    Point end = port(arrow, to);
    if (arrow.span() == 0) {
      int x = start.x() + STUB + LANE * loops(from.thread()).indexOf(arrow);
      return List.of(start, new Point(x, start.y()), new Point(x, end.y()), end);
    }
    int direction = Integer.signum(arrow.span());
    List<Point> path = new ArrayList<>(List.of(start));
    path.add(new Point(start.x() + direction * STUB, start.y()));
    if (Math.abs(arrow.span()) > 1) {
      int row = detourRow(arrow);
      int y = tops[row] + heights[row] + ROW_GAP / 2 + LANE * detours(row).indexOf(arrow);
      Box first = box(new Position(from.thread() + direction, row));
      Box last = box(new Position(to.thread() - direction, row));
      path.add(new Point(direction > 0 ? first.x() - STUB : first.right() + STUB, y));
      path.add(new Point(direction > 0 ? last.right() + STUB : last.x() - STUB, y));
    }
    path.add(new Point(end.x() - direction * STUB, end.y()));
    path.add(end);
    return path;
  }

  private Point port(Arrow arrow, Position at) {
    boolean right = isOnRight(arrow, at);
    List<Arrow> ports = ports(at, right);
    Box box = box(at);
    int y = box.y() + box.height() * (ports.indexOf(arrow) + 1) / (ports.size() + 1);
    return new Point(right ? box.right() : box.x(), y);
  }

  /** Sorted by where they lead, so that arrows do not cross as they leave the box. */
  private List<Arrow> ports(Position at, boolean right) {
    return where(a -> touches(a, at) && isOnRight(a, at) == right).stream()
        .sorted(Comparator.comparingDouble(a -> heading(a, at)))
        .toList();
  }

  private static double heading(Arrow arrow, Position at) {
    if (arrow.span() == 0) {
      return otherEnd(arrow, at).index() < at.index() ? -1 : Double.MAX_VALUE;
    }
    return Math.abs(arrow.span()) > 1 ? detourRow(arrow) + 0.5 : otherEnd(arrow, at).index();
  }

  private static boolean touches(Arrow arrow, Position at) {
    return arrow.edge().from().equals(at) || arrow.edge().to().equals(at);
  }

  private static boolean isOnRight(Arrow arrow, Position at) {
    return otherEnd(arrow, at).thread() >= at.thread();
  }

  private static Position otherEnd(Arrow arrow, Position at) {
    return arrow.edge().from().equals(at) ? arrow.edge().to() : arrow.edge().from();
  }

  /** The arrows within a thread, which run down its right side. */
  private List<Arrow> loops(int thread) {
    return where(arrow -> arrow.span() == 0 && arrow.edge().from().thread() == thread);
  }

  /** The arrows that pass other threads in the gap below a row. */
  private List<Arrow> detours(int row) {
    return where(arrow -> Math.abs(arrow.span()) > 1 && detourRow(arrow) == row);
  }

  private static int detourRow(Arrow arrow) {
    return Math.min(arrow.edge().from().index(), arrow.edge().to().index());
  }

  private int edgeOfLoops(int thread) {
    return lefts[thread] + widths[thread] + STUB + LANE * loops(thread).size();
  }

  private int edgeOfDetours(int row) {
    return tops[row] + heights[row] + ROW_GAP / 2 + LANE * detours(row).size();
  }

  private List<Arrow> where(Predicate<Arrow> wanted) {
    return arrows.stream().filter(wanted).toList();
  }
}
