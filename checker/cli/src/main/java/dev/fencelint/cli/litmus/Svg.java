package dev.fencelint.cli.litmus;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/**
 * Collects shapes and escaped text into an SVG element. It uses no ids and no style sheet, so any
 * number of them can share an HTML page.
 */
final class Svg {
  /** A little over the advance of common monospace fonts at the font size below. */
  static final int CELL = 8;

  static final int LINE = 18;
  private static final int FONT_SIZE = 13;
  private static final int HEAD_LENGTH = 9;
  private static final int HEAD_HALF_WIDTH = 4;

  record Point(int x, int y) {}

  record Box(int x, int y, int width, int height) {
    int right() {
      return x + width;
    }

    int bottom() {
      return y + height;
    }
  }

  private final StringBuilder body = new StringBuilder();

  void box(Box box, String fill, String stroke, boolean dashed) {
    add(
        String.format(
            Locale.ROOT,
            "<rect x='%d' y='%d' width='%d' height='%d' rx='6' fill='%s' stroke='%s'"
                + " stroke-dasharray='%s'/>",
            box.x(),
            box.y(),
            box.width(),
            box.height(),
            fill,
            stroke,
            dashed ? "5 4" : "none"));
  }

  /** {@code y} is the baseline. */
  void text(int x, int y, String text, String colour, boolean bold) {
    add(
        String.format(
            Locale.ROOT,
            "<text x='%d' y='%d' fill='%s' font-weight='%s'>%s</text>",
            x,
            y,
            colour,
            bold ? "bold" : "normal",
            escape(text)));
  }

  /** The last segment must be horizontal or vertical. */
  void arrow(Arrow.Kind kind, List<Point> path) {
    Point tip = path.get(path.size() - 1);
    Point before = path.get(path.size() - 2);
    int dx = Integer.signum(tip.x() - before.x());
    int dy = Integer.signum(tip.y() - before.y());
    Point base = new Point(tip.x() - dx * HEAD_LENGTH, tip.y() - dy * HEAD_LENGTH);
    List<Point> head =
        List.of(
            tip,
            new Point(base.x() + dy * HEAD_HALF_WIDTH, base.y() + dx * HEAD_HALF_WIDTH),
            new Point(base.x() - dy * HEAD_HALF_WIDTH, base.y() - dx * HEAD_HALF_WIDTH));
    add(
        String.format(
            Locale.ROOT,
            "<polyline class='%s' points='%s %s' fill='none' stroke='%s' stroke-width='1.6'"
                + " stroke-dasharray='%s' stroke-linejoin='round'/>",
            kind.label,
            points(path.subList(0, path.size() - 1)),
            points(List.of(base)),
            kind.colour,
            kind.dashes));
    add("<polygon points='" + points(head) + "' fill='" + kind.colour + "'/>");
  }

  String element(int width, int height, String title) {
    return String.format(
            Locale.ROOT,
            "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%1$d' height='%2$d'"
                + " viewBox='0 0 %1$d %2$d' font-size='%3$d'"
                + " font-family='Menlo, Consolas, DejaVu Sans Mono, monospace'>",
            width,
            height,
            FONT_SIZE)
        + ("\n<title>" + escape(title) + "</title>")
        + "\n<rect width='100%' height='100%' fill='#fff'/>\n"
        + body
        + "</svg>\n";
  }

  private void add(String shape) {
    body.append(shape).append('\n');
  }

  private static String points(List<Point> points) {
    return points.stream().map(point -> point.x() + "," + point.y()).collect(joining(" "));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
