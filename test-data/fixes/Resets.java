package fixes;

import java.util.concurrent.atomic.AtomicReference;

/** Code that is not in view may undo these tests, and no stronger mode would stop it. */
final class Resets {
  @interface Shared {}

  @Shared static String open;
  private final AtomicReference<String> leaked = new AtomicReference<>();
  private final AtomicReference<String> kept = new AtomicReference<>();

  static int fieldIsOpen(Runnable listener) {
    if (open == null) {
      open = System.getProperty("language", "en");
    }
    listener.run();
    return open.length(); // advice
  }

  void set(String text) {
    leaked.compareAndSet(null, text);
    kept.compareAndSet(null, text);
  }

  AtomicReference<String> leak() {
    return leaked;
  }

  int cellLeaks(Runnable listener) {
    if (leaked.getPlain() == null) {
      return 0;
    }
    listener.run();
    return leaked.getPlain().length(); // advice
  }

  int cellIsKept(Runnable listener) {
    if (kept.getPlain() == null) {
      return 0;
    }
    listener.run();
    return kept.getPlain().length();
  }
}
