package failedcas;

import java.util.concurrent.atomic.AtomicReference;

/** The winner never takes this monitor. */
public class IdleLock {
  static final class Box {
    int v;
    Box next;

    Box(int v) {
      this.v = v;
    }

    int v() {
      return v;
    }
  }

  final AtomicReference<Box> ref = new AtomicReference<>();
  int total;

  void add(int v) {
    Box w = ref.compareAndExchangeRelease(null, new Box(v));
    if (w == null) return;
    synchronized (this) {
      total += w.v; // expect: FailedCasWithoutAcquire: w.v may be
    }
  }
}
