package callers;

/** A lock that is taken as the resource of a try statement. */
final class Handles {
  interface Held extends AutoCloseable {
    @Override
    void close();
  }

  interface Source {
    Held withLock();

    Held trace();
  }

  private final Source source;
  private volatile String locked;
  private volatile String traced;

  Handles(Source source) { this.source = source; }

  int lockedLength() {
    try (Held held = source.withLock()) {
      return locked == null ? 0 : locked.length();
    }
  }

  void clearLocked() {
    try (Held held = source.withLock()) {
      locked = null;
    }
  }

  /** A lock on a file says nothing of threads. */
  static final class Store {
    private StringBuilder header;
    long size;

    void grow() { size++; }

    StringBuilder header(java.nio.channels.FileChannel file) throws java.io.IOException {
      if (header == null) {
        try (java.nio.channels.FileLock held = file.lock()) {
          if (header == null) { header = new StringBuilder(); }
        }
      }
      return header;
    }
  }

  int tracedLength() {
    try (Held held = source.trace()) {
      return traced == null ? 0 : traced.length(); // expect: DoubleVolatileLoad: 'traced'
    }
  }

  void clearTraced() {
    try (Held held = source.trace()) {
      traced = null;
    }
  }
}
