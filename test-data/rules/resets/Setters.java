package resets;

/** Stores that are no sign of a reset. */
final class Setters {
  private volatile StringBuilder note;

  public void setNote(String text) { note = text == null ? null : new StringBuilder(text); }

  public int noteLength() { return note == null ? 0 : note.length(); }

  private volatile StringBuilder trace;

  public void setTracing(boolean on) { trace = on ? new StringBuilder() : null; }

  public int traceLength() { return trace == null ? 0 : trace.length(); } // expect: DoubleVolatileLoad: 'trace'

  /** The constructor has set the field before any other thread can ask. */
  static final class Eager {
    private StringBuilder buffer;

    Eager() { buffer(); }

    public StringBuilder buffer() {
      if (buffer == null) {
        synchronized (this) {
          if (buffer == null) { buffer = new StringBuilder(); }
        }
      }
      return buffer;
    }
  }

  static final class EagerIfAsked {
    private StringBuilder buffer;

    EagerIfAsked(boolean now) { if (now) { buffer(); } }

    public StringBuilder buffer() {
      if (buffer == null) {
        synchronized (this) {
          if (buffer == null) { buffer = new StringBuilder(); } // expect: MissingRelease: 'buffer'
        }
      }
      return buffer;
    }
  }
}
