package legacy;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Has a bug, and is valid only as Java 11 in ISO-8859-1. */
public final class Greeter {
  private static final VarHandle TEXT;

  static {
    try {
      TEXT = MethodHandles.lookup().findVarHandle(Greeter.class, "text", String.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private String text;

  public void greet(String name) {
    TEXT.setRelease(this, "Grüße, " + name);
  }

  public int length() {
    return TEXT.get(this) == null ? 0 : ((String) TEXT.get(this)).length();
  }

  static final class record {}
}
