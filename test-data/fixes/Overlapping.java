package fixes;

import java.util.concurrent.atomic.AtomicReference;

/** Fixes whose edits overlap are made one after the other. */
final class Overlapping {
  private final AtomicReference<Overlapping> left = new AtomicReference<>();
  private final AtomicReference<Overlapping> right = new AtomicReference<>();
  private int size;

  private static Overlapping make() {
    Overlapping made = new Overlapping();
    made.size = 1;
    return made;
  }

  int nestedBodies() {
    Overlapping one = left.compareAndExchangeRelease(null, make());
    Overlapping two = right.compareAndExchangeRelease(null, make());
    if (one != null) if (one.size > 0 && two != null) return two.size;
    return 0;
  }

  static final class Twice {
    private final AtomicReference<Overlapping> cell = new AtomicReference<>();

    void publish() {
      cell.setPlain(make());
    }

    int size() {
      return cell.getPlain() == null ? 0 : cell.getPlain().size;
    }
  }
}
