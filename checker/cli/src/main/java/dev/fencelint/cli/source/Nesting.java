package dev.fencelint.cli.source;

import java.util.OptionalInt;

/** Measures nesting before javac does, whose time grows with the square of the depth. */
final class Nesting {
  static final int LIMIT = 1000;

  private Nesting() {}

  /** The offset of the first bracket, of any kind, that is past the limit. */
  static OptionalInt firstTooDeep(String text) {
    int depth = 0;
    for (int at = 0; at < text.length(); at++) {
      switch (text.charAt(at)) {
        case '(', '[', '{' -> depth++;
        case ')', ']', '}' -> depth--;
        case '"', '\'' -> at = endOfLiteral(text, at) - 1;
        case '/' -> at = endOfComment(text, at) - 1;
        default -> {}
      }
      if (depth > LIMIT) {
        return OptionalInt.of(at);
      }
    }
    return OptionalInt.empty();
  }

  private static int endOfLiteral(String text, int start) {
    String quote = text.substring(start, start + (text.startsWith("\"\"\"", start) ? 3 : 1));
    int at = start + quote.length();
    while (at < text.length() && !text.startsWith(quote, at)) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at + quote.length();
  }

  private static int endOfComment(String text, int start) {
    if (text.startsWith("/*", start)) {
      int close = text.indexOf("*/", start + 2);
      return close < 0 ? text.length() : close + 2;
    }
    int at = start + 1;
    if (text.startsWith("//", start)) {
      while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
        at++;
      }
    }
    return at;
  }
}
