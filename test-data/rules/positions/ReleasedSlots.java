package positions;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Each slot is released by itself, and the position promises only that it is no longer empty. */
final class ReleasedSlots {
  public static final class RelaxedStore {
    private final AtomicReferenceArray<String> slots = new AtomicReferenceArray<>(64);
    private final AtomicLong count = new AtomicLong();

    public void append(String line) {
      long at = count.getPlain();
      slots.setRelease((int) at, line);
      count.setOpaque(at + 1); // expect: MissingRelease: before the earlier write to 'slots[]'
    }

    public long size() {
      return count.getAcquire();
    }

    public String get(int at) {
      return slots.getAcquire(at);
    }
  }

  public static final class RelaxedLoad {
    private final AtomicReferenceArray<String> slots = new AtomicReferenceArray<>(64);
    private final AtomicLong count = new AtomicLong();

    public void append(String line) {
      long at = count.getPlain();
      slots.setRelease((int) at, line);
      count.setRelease(at + 1);
    }

    public long size() {
      return count.getOpaque(); // expect: MissingAcquire: callers may read
    }

    public String get(int at) {
      return slots.getAcquire(at);
    }
  }

  public static long total(RelaxedStore first, RelaxedLoad second, Statistic third) {
    return first.size() + second.size() + third.size();
  }

  /** Nothing builds on these getters, so they may be mere gauges. */
  public static final class Gauges {
    private final AtomicReferenceArray<String> slots = new AtomicReferenceArray<>(64);
    private final AtomicLong written = new AtomicLong();
    private final AtomicLong cleared = new AtomicLong();

    public void append(String line) {
      long at = written.getPlain();
      slots.setRelease((int) at, line);
      written.lazySet(at + 1);
    }

    public String take() {
      long at = cleared.getPlain();
      String line = slots.getAcquire((int) at);
      slots.setRelease((int) at, null);
      cleared.setOpaque(at + 1);
      return line;
    }

    public long written() {
      return written.getOpaque();
    }

    public long cleared() {
      return cleared.get();
    }
  }

  /** With neither half ordered, the position is a statistic. */
  public static final class Statistic {
    private final AtomicReferenceArray<String> slots = new AtomicReferenceArray<>(64);
    private final AtomicLong count = new AtomicLong();

    public void append(String line) {
      long at = count.getPlain();
      slots.setRelease((int) at, line);
      count.setOpaque(at + 1);
    }

    public long size() {
      return count.getOpaque();
    }

    public String get(int at) {
      return slots.getAcquire(at);
    }
  }

  /** Both ends go by the slots alone, and a difference of relaxed positions is an estimate. */
  public static final class Estimate {
    private final AtomicReferenceArray<String> slots = new AtomicReferenceArray<>(64);
    private final AtomicLong head = new AtomicLong();
    private final AtomicLong tail = new AtomicLong();

    public boolean offer(String line) {
      long at = tail.getPlain();
      if (slots.getAcquire((int) at & 63) != null) {
        return false;
      }
      slots.setRelease((int) at & 63, line);
      tail.setRelease(at + 1);
      return true;
    }

    public String poll() {
      long at = head.getPlain();
      String line = slots.getAcquire((int) at & 63);
      if (line != null) {
        slots.setRelease((int) at & 63, null);
        head.setRelease(at + 1);
      }
      return line;
    }

    public String peek() {
      return slots.getAcquire((int) head.getPlain() & 63);
    }

    public long size() {
      return tail.getOpaque() - head.getOpaque();
    }
  }
}
