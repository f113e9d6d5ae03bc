package optimistic;

import java.util.concurrent.atomic.AtomicInteger;

/** Only a write that no other CAS has claimed belongs to the change of the version before it. */
class ClaimedLater {
  static final class Ring {
    private final AtomicInteger epoch = new AtomicInteger();
    private final AtomicInteger ticket = new AtomicInteger();
    private int last;

    public void advance(int from, int value) {
      epoch.incrementAndGet();
      if (ticket.compareAndSet(from, from + 1)) {
        last = value;
      }
    }

    public int peek() {
      int before = epoch.get();
      int seen = last;
      return epoch.get() == before ? seen : -1;
    }
  }

  static final class Slot {
    private final AtomicInteger epoch = new AtomicInteger();
    private final AtomicInteger ticket = new AtomicInteger();
    private int last;

    public void advance(int from, int value) {
      if (ticket.compareAndSet(from, from + 1)) {
        epoch.incrementAndGet();
        java.lang.invoke.VarHandle.storeStoreFence();
        last = value;
      }
    }

    public int peek() {
      int before = epoch.get();
      int seen = last;
      return epoch.get() == before ? seen : -1; // expect: UnsafeOptimisticRead: 'last'
    }
  }

  static final class Closed {
    private final AtomicInteger epoch = new AtomicInteger();
    private final AtomicInteger ticket = new AtomicInteger();
    private int last;

    public void advance(int value) {
      epoch.incrementAndGet();
      java.lang.invoke.VarHandle.storeStoreFence();
      while (!ticket.compareAndSet(0, value)) {
        Thread.onSpinWait();
      }
      last = value;
      epoch.incrementAndGet();
    }

    public int peek() {
      int before = epoch.get();
      int seen = last;
      return epoch.get() == before ? seen : -1; // expect: UnsafeOptimisticRead: 'last'
    }
  }
}
