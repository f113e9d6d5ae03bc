package dev.fencelint.model;

/** A malformed litmus test, with the place where it goes wrong. */
public final class LitmusSyntaxException extends Exception {
  private static final long serialVersionUID = 1;

  private final String text;
  private final int offset;

  LitmusSyntaxException(String part, String text, int offset, String problem) {
    super(part + ", column " + (text.codePointCount(0, offset) + 1) + ": " + problem);
    this.text = text;
    this.offset = offset;
  }

  /** The threads or the outcome, whichever is malformed. */
  public String text() {
    return text;
  }

  /** The index in {@link #text} of the first wrong char, or its length if it ends too soon. */
  public int offset() {
    return offset;
  }
}
