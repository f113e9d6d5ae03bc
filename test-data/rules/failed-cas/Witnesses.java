package failedcas;

import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicReference;

/** Ways to follow what a failed CAS found. */
public class Witnesses {
  static final class Box { int value; }

  private final AtomicReference<Box> cell = new AtomicReference<>();
  private final ConcurrentMap<String, AtomicReference<Box>> cells = new ConcurrentHashMap<>();

  private static Box box() { Box box = new Box(); box.value = 1; return box; }

  public int inSwitch(int mode) {
    Box mine = box();
    Box witness = cell.compareAndExchangeRelease(null, mine);
    Box winner = Objects.requireNonNullElse(witness, mine);
    return switch (mode) {
      case 0 -> 0;
      default -> winner.value; // expect: FailedCasWithoutAcquire: winner.value may be read
    };
  }

  public int inFinally() {
    Box witness = null;
    try {
      witness = cell.compareAndExchangeRelease(null, box());
      return 0;
    } finally {
      if (witness != null) {
        System.out.println(witness.value); // expect: FailedCasWithoutAcquire: witness.value may be read
      }
    }
  }

  public static int parameter(AtomicReference<Box> slot) {
    Box witness = slot.compareAndExchangeRelease(null, box());
    return witness == null ? 1 : witness.value; // expect: FailedCasWithoutAcquire: witness.value may be read
  }

  public int fromMap(String key) {
    AtomicReference<Box> slot = cells.computeIfAbsent(key, k -> new AtomicReference<>());
    Box witness = slot.compareAndExchangeRelease(null, box());
    return witness == null ? 1 : witness.value; // expect: FailedCasWithoutAcquire: witness.value may be read
  }

  public int reload() {
    Box mine = box();
    if (cell.weakCompareAndSetRelease(null, mine)) { return 1; }
    Box winner = cell.getOpaque();
    return winner == null ? reload() : winner.value; // expect: FailedCasWithoutAcquire: winner.value may be read
  }
}
