package dev.fencelint.explorer.classes;

import java.util.List;
import java.util.Locale;

/** The code under test needs something that is missing or not modelled, or it is past a limit. */
public final class CannotRun extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CannotRun(String reason) {
    super(reason);
  }

  public CannotRun(String reason, Throwable cause) {
    super(reason, cause);
  }

  public static CannotRun pastLimit(long limit, String things, String suspect) {
    return new CannotRun(
        String.format(
            Locale.ROOT,
            "one run passes the limit of %,d %s; is this %s?",
            limit,
            things,
            suspect));
  }

  /** The same, led by the user's line that asked for it. {@code calls} start with the innermost. */
  public CannotRun in(List<Insn> calls) {
    for (int i = 0; i < calls.size(); i++) {
      Insn call = calls.get(i);
      if (call.isUsers()) {
        String callee = i == 0 ? "" : "in " + calls.get(i - 1).method + ": ";
        return new CannotRun(call.place() + ": " + callee + getMessage(), this);
      }
    }
    return this;
  }
}
