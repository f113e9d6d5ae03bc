package positions;

import java.util.concurrent.atomic.AtomicLong;

/** Only the position says that a slot is filled. */
final class PlainSlots {
  /** Whoever reads a slot acquires the position first, so its other readers need not. */
  public static final class Ring {
    private final Object[] slots = new Object[64];
    private final AtomicLong head = new AtomicLong();
    private final AtomicLong tail = new AtomicLong();

    public boolean offer(Object item) {
      long at = tail.getPlain();
      if (at - head.getAcquire() == slots.length) {
        return false;
      }
      slots[(int) at & 63] = item;
      tail.setRelease(at + 1);
      return true;
    }

    public Object poll() {
      long at = head.getPlain();
      if (at == tail.getAcquire()) {
        return null;
      }
      Object item = slots[(int) at & 63];
      head.setRelease(at + 1);
      return item;
    }

    public int size() {
      return (int) (tail.getOpaque() - head.getOpaque());
    }

    public long produced() {
      return tail.getOpaque();
    }
  }

  /** Here the callers' load is the only one before a slot is read. */
  public static final class Log {
    private final long[] entries = new long[64];
    private final AtomicLong count = new AtomicLong();

    public void append(long entry) {
      long at = count.getPlain();
      entries[(int) at] = entry;
      count.setRelease(at + 1);
    }

    public long size() {
      return count.getOpaque(); // expect: MissingAcquire: callers may read
    }

    public long get(int at) {
      return entries[at];
    }
  }
}
