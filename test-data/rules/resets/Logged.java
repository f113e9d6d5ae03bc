package resets;

/** A null that is only printed does no harm, and one that is called does. */
public class Logged {
  private volatile Throwable failure;

  public void fail(Throwable cause) { failure = cause; }

  public void clear() { failure = null; }

  public void log(StringBuilder out) {
    if (failure != null) {
      out.append(failure);
    }
  }

  public String message() {
    return failure == null ? "" : failure.getMessage(); // expect: DoubleVolatileLoad: loaded twice
  }
}
