package resets;

/** A buffer that its reader drops too belongs to whichever thread does the work. */
public class Working {
  private volatile StringBuilder buffer;

  public void begin() { buffer = new StringBuilder(); }

  public void abort() { buffer = null; }

  public void flush() {
    if (buffer != null) {
      buffer.setLength(0); // expect-pedantic: DoubleVolatileLoad: loaded twice
      buffer = null;
    }
  }
}
