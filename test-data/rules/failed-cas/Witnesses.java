package failedcas;

import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Ways to follow what a failed CAS found. */
public class Witnesses {
  static final class Box { int value; }

  record Pair(Box box) {}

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

  public Supplier<Integer> captured() {
    Box witness = cell.compareAndExchangeRelease(null, box());
    return () -> witness == null ? 0 : witness.value; // expect: FailedCasWithoutAcquire: may read the state
  }

  public int wrapped() {
    Box witness = cell.compareAndExchangeRelease(null, box());
    if (witness == null) { return 0; }
    Pair pair = new Pair(witness);
    return pair.box().value; // expect: FailedCasWithoutAcquire: may be read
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
