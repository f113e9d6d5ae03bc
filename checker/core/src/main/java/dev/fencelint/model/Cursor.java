package dev.fencelint.model;

import java.util.Locale;

/** Reads the tokens of one part of a litmus test, skipping white space. */
final class Cursor {
  private final String part;
  private final String text;
  private int offset;

  Cursor(String part, String text) {
    this.part = part;
    this.text = text;
  }

  /** Where the next token starts. */
  int offset() {
    while (offset < text.length() && isSpace(text.charAt(offset))) {
      offset++;
    }
    return offset;
  }

  boolean atEnd() {
    return offset() == text.length();
  }

  boolean at(String token) {
    return text.startsWith(token, offset());
  }

  boolean take(String token) {
    boolean found = at(token);
    if (found) {
      offset += token.length();
    }
    return found;
  }

  void expect(String token) throws LitmusSyntaxException {
    if (!take(token)) {
      throw expected("'" + token + "'");
    }
  }

  String identifier(String what) throws LitmusSyntaxException {
    int start = offset();
    offset = Identifiers.end(text, start);
    if (offset == start) {
      throw expected(what);
    }
    return text.substring(start, offset);
  }

  int value() throws LitmusSyntaxException {
    int start = offset();
    String word = text.substring(start, Identifiers.end(text, start));
    if (word.equals("true") || word.equals("false")) {
      offset += word.length();
      return word.equals("true") ? 1 : 0;
    }
    int firstDigit = at("-") ? start + 1 : start;
    int end = firstDigit;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    if (end == firstDigit) {
      throw expected("a whole number");
    }
    offset = end;
    try {
      return Integer.parseInt(text, start, end, 10);
    } catch (NumberFormatException tooLong) {
      throw error(start, "the number does not fit in an int");
    }
  }

  LitmusSyntaxException expected(String what) {
    return error(offset(), "expected " + what + ", found " + next());
  }

  LitmusSyntaxException error(int at, String problem) {
    return new LitmusSyntaxException(part, text, at, problem);
  }

  private String next() {
    if (atEnd()) {
      return "the end";
    }
    int end = Identifiers.end(text, offset);
    if (end > offset) {
      return "'" + text.substring(offset, end) + "'";
    }
    int c = text.codePointAt(offset);
    return c > ' ' && c <= '~' ? "'" + (char) c + "'" : String.format(Locale.ROOT, "U+%04X", c);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
