package doubleload;

import java.util.concurrent.atomic.AtomicLong;

/** The test is in a default method, which calls the accessor of the class that the caller knows. */
class Inherited {
  interface Forwardable {
    long header();

    default boolean isForwarded() {
      return (header() & 1) != 0;
    }
  }

  static final class Cell implements Forwardable {
    private final AtomicLong header = new AtomicLong();

    @Override
    public long header() {
      return header.getPlain();
    }

    boolean forward(long to) {
      return header.compareAndSet(0, to | 1);
    }
  }

  record Word(long bits) {}

  static long target(Cell cell) {
    return cell.isForwarded() ? cell.header() - 1 : 0; // expect: DoubleRelaxedLoad: is not coherent
  }

  static long testedAgain(Cell cell) {
    if (!cell.isForwarded()) {
      return 0;
    }
    Word word = new Word(cell.header());
    return (word.bits() & 1) == 0 ? 0 : word.bits() - 1;
  }
}
