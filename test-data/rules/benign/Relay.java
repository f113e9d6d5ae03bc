package benign;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Wrappers, flags and locked set-up that resemble bugs. */
class Relay {
  private final AtomicInteger word = new AtomicInteger();
  private final AtomicBoolean finished = new AtomicBoolean();
  private volatile boolean stopped;
  private StringBuilder line;

  public boolean weakSwap(Object keep, int expected, int value) {
    try {
      return word.weakCompareAndSetPlain(expected, value);
    } finally {
      java.lang.ref.Reference.reachabilityFence(keep);
    }
  }

  public void work(Runnable task) {
    finished.lazySet(true);
    if (!stopped) {
      task.run();
    }
  }

  public void stop(Runnable farewell) {
    stopped = true;
    if (finished.compareAndSet(false, true)) {
      farewell.run();
    }
  }

  public synchronized void connect(boolean direct) {
    line = direct ? new StringBuilder() : null; // expect-pedantic: MissingRelease: the new object in 'line'
    if (line != null && line.capacity() == 0) {
      line = null;
    }
    if (direct) {
      line = new StringBuilder(); // expect-pedantic: MissingRelease: the new object in 'line'
    }
  }

  public int length() {
    return line == null ? 0 : line.length(); // expect-pedantic: DoubleRelaxedLoad: 'line' is loaded twice
  }
}
