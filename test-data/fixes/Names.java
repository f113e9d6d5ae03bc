package fixes;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** New code names its types so that they mean the same where it stands. */
final class Names {
  static class Generic<E> {
    final AtomicReference<E> value = new AtomicReference<>();
    final AtomicReference<String> text = new AtomicReference<>();

    void set(E given, String words) {
      value.set(given);
      text.set(words);
    }

    <E> int hiddenTypeVariable(E other) {
      return value.getOpaque() == null ? 0 : value.getOpaque().hashCode(); // advice
    }

    <String> int hiddenByTypeVariable(String other) {
      return text.getOpaque() == null ? 0 : text.getOpaque().length();
    }

    int hiddenByLocalClass() {
      class String {}
      return text.getOpaque() == null ? 0 : text.getOpaque().length();
    }
  }

  interface Hiding {
    class VarHandle {}
  }

  static class Versioned {
    final AtomicInteger version = new AtomicInteger();
    int x;
    int y;

    synchronized void move(int VarHandle) {
      version.incrementAndGet();
      x = VarHandle;
      y = VarHandle;
      version.incrementAndGet();
    }

    final class Heir implements Hiding {
      int sum() {
        while (true) {
          int before = version.get();
          int sum = x + y;
          if (before % 2 == 0 && version.get() == before) {
            return sum;
          }
        }
      }

      int sumBesidePackageName(int java) {
        while (true) {
          int before = version.get();
          int sum = x + y;
          if (before % 2 == 0 && version.get() == before) { // advice
            return sum;
          }
        }
      }
    }
  }
}
