package fixes;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Each finding here has no edit that is sure to keep what the code does. */
class AdviceOnly {
  private final AtomicReference<String> name = new AtomicReference<>();
  private volatile boolean renamed;

  void rename(String text) {
    name.set(text);
    renamed = true;
  }

  void clear() {
    name.set(null);
  }

  int callbackMayStore(Runnable listener) {
    if (name.getOpaque() == null) {
      return 0;
    }
    listener.run();
    return name.getOpaque().length(); // advice
  }

  int secondLoadFollowsAnAcquire() {
    if (name.getOpaque() != null && renamed) {
      return name.getOpaque().length(); // advice
    }
    return 0;
  }

  String overridable() {
    return name.getOpaque();
  }

  int subclassMayDiffer() {
    return overridable() == null ? 0 : overridable().length(); // advice
  }

  private boolean isNamed() {
    return name.getOpaque() != null;
  }

  private String checkedName() {
    assert isNamed();
    return name.getOpaque();
  }

  int assertionNeedsTheTest() {
    return isNamed() ? checkedName().length() : 0; // advice
  }

  Supplier<Integer> noPlaceForALocal() {
    return () -> name.getOpaque() == null ? 0 : name.getOpaque().length(); // advice
  }

  static final class SharedDeclaration {
    boolean done, other;

    void finish() {
      done = true;
    }

    void await() {
      while (!done) { // advice
        Thread.onSpinWait();
      }
    }
  }

  static final class DefaultSerialVersion implements Serializable {
    boolean done;

    void finish() {
      done = true;
    }

    void await() {
      while (!done) { // advice
        Thread.onSpinWait();
      }
    }
  }

  static final class ListenerMayWrite {
    static volatile ListenerMayWrite latest;
    String label;

    ListenerMayWrite(String label, Runnable listener) {
      latest = this;
      listener.run();
      this.label = label; // advice
    }

    static int length() {
      return latest.label.length();
    }
  }
}

/** Its write needs only to be opaque, which is far cheaper than a volatile field. */
class TornCounter {
  private static final java.lang.invoke.VarHandle COUNT;

  static {
    try {
      COUNT =
          java.lang.invoke.MethodHandles.lookup()
              .findVarHandle(TornCounter.class, "count", long.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private long count;

  void step() {
    count++;
  }

  long count() {
    return (long) COUNT.getOpaque(this);
  }
}
