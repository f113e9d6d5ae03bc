package dev.fencelint.report;

/** An option that cannot be obeyed. The message is one line for the user. */
public final class InvalidOptionException extends Exception {
  private static final long serialVersionUID = 1;

  InvalidOptionException(String message) {
    super(message.replaceAll("\\p{Cc}", "?"));
  }
}
