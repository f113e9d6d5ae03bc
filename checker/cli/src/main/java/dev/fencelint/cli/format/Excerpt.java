package dev.fencelint.cli.format;

import dev.fencelint.ir.Span;

/**
 * The line that a span is reported on, and the part of it that the span covers.
 *
 * @param from the index in {@code line} of the first covered char
 * @param to the index after the last
 */
record Excerpt(String line, int from, int to) {
  static Excerpt of(String text, Span span) {
    int start = 0;
    for (int number = 1; number < span.line(); number++) {
      int end = endOfLine(text, start);
      start = Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }
    String line = text.substring(start, endOfLine(text, start));
    int indent = line.length() - line.stripLeading().length();
    int from = Math.min(line.length(), Math.max(indent, span.start() - start));
    return new Excerpt(line, from, Math.max(from, Math.min(line.length(), span.end() - start)));
  }

  private static int endOfLine(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  /** Carets to print below the line. Its tabs are kept, so that they align at any tab width. */
  String underline() {
    return line.substring(0, from).replaceAll("[^\t]", " ")
        + "^".repeat(Math.max(1, line.codePointCount(from, to)));
  }
}
