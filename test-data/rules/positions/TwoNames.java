package positions;

import java.util.concurrent.atomic.AtomicLong;

/** Each end of the ring has a field of its own for the one array. */
final class TwoNames {
  private final long[] filled;
  private final long[] drained;
  private final AtomicLong head = new AtomicLong();
  private final AtomicLong tail = new AtomicLong();

  TwoNames() {
    long[] slots = new long[64];
    filled = slots;
    drained = slots;
  }

  boolean offer(long item) {
    long at = tail.getPlain();
    if (at - head.getAcquire() == 64) {
      return false;
    }
    filled[(int) at & 63] = item;
    tail.setOpaque(at + 1); // expect: MissingRelease: before the earlier write to 'filled[]'
    return true;
  }

  long poll() {
    long at = head.getPlain();
    if (at == tail.getAcquire()) {
      return -1;
    }
    long item = drained[(int) at & 63];
    head.setOpaque(at + 1); // expect: MissingRelease: before this thread has read that
    return item;
  }
}
