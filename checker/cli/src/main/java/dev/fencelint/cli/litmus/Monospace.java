package dev.fencelint.cli.litmus;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Measures and wraps text in the cells of a fixed-width font. */
final class Monospace {
  private static final Set<UnicodeScript> DOUBLE_WIDTH =
      Set.of(
          UnicodeScript.HAN, UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL);

  private Monospace() {}

  static int width(String text) {
    return text.codePoints().map(Monospace::cells).sum();
  }

  static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - width(text)));
  }

  /** Breaks at spaces, and inside a word only if it is longer than a line. */
  static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = endOfLine(text, start, width);
      lines.add(text.substring(start, end));
      start = text.startsWith(" ", end) ? end + 1 : end;
    }
    return lines;
  }

  private static int endOfLine(String text, int start, int width) {
    int used = 0;
    int lastSpace = start;
    for (int at = start; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      if (text.charAt(at) == ' ') {
        lastSpace = at;
      }
      used += cells(text.codePointAt(at));
      if (used > width && at > start) {
        return lastSpace > start ? lastSpace : at;
      }
    }
    return text.length();
  }

  private static int cells(int codePoint) {
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return DOUBLE_WIDTH.contains(UnicodeScript.of(codePoint)) ? 2 : 1;
  }
}
