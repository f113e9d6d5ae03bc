package benign;

import java.util.concurrent.Executor;

/** Fields that a lock or an annotation seems to share. */
@Confined.ThreadSafe
class Confined {
  @interface ThreadSafe {}

  private final Executor serial = Runnable::run;
  private StringBuilder pending;

  void add(char c) {
    serial.execute(
        () -> {
          if (pending == null) {
            pending = new StringBuilder(); // expect-pedantic: MissingRelease: the new object
          }
          pending.append(c); // expect-pedantic: DoubleRelaxedLoad: may undo the test
        });
  }

  void drop() {
    serial.execute(() -> pending = null);
  }

  /** The exception has left the monitor, so the store holds no lock. */
  static final class Settings {
    private String name;

    boolean validate() {
      if (name == null) {
        name = generate();
      }
      return name.contains(":"); // expect-pedantic: DoubleRelaxedLoad: is not coherent
    }

    private static String generate() {
      try {
        synchronized (System.getProperties()) {
          return System.getProperty("pool");
        }
      } catch (SecurityException e) {
        return "pool";
      }
    }
  }
}
