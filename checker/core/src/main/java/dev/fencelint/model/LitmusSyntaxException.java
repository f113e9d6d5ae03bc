package dev.fencelint.model;

/** A malformed litmus test, with the place where it goes wrong. */
public final class LitmusSyntaxException extends Exception {
  private static final long serialVersionUID = 1;

  LitmusSyntaxException(String part, String text, int offset, String problem) {
    super(part + ", column " + (text.codePointCount(0, offset) + 1) + ": " + problem);
  }
}
