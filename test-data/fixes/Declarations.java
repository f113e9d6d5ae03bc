package fixes;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Stronger modes, {@code volatile}, moved writes, and the import of a fence. */
final class Declarations {
  static final class Spin {
    @Deprecated private /* flag */ boolean done;

    void finish() {
      done = true;
    }

    void await() {
      while (!done) {
        Thread.onSpinWait();
      }
    }
  }

  static final class Item {
    int size;
  }

  static final class BothSides {
    private final AtomicReference<Item> item = new AtomicReference<>();

    void publish() {
      Item made = new Item();
      made.size = 1;
      item.setOpaque(made);
    }

    int size() {
      return item
          .getOpaque()
          .size;
    }
  }

  static final class Early {
    static volatile Early latest;
    String label;

    Early(String label) {
      latest = this;
      this.label = label; // shown in lists
    }

    static int length() {
      return latest.label.length();
    }
  }

  static final class Versioned {
    private final AtomicInteger version = new AtomicInteger();
    private int x;
    private int y;

    synchronized void move(int newX, int newY) {
      version.incrementAndGet();
      x = newX;
      y = newY;
      version.incrementAndGet();
    }

    int sum() {
      while (true) {
        int before = version.get();
        int sum = x + y;
        if (before % 2 == 0 && version.get() == before) {
          return sum;
        }
      }
    }
  }
}
