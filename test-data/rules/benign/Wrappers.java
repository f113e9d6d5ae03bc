package benign;

import java.util.concurrent.atomic.AtomicInteger;

/** Callers name the expected value and get the outcome, so the retrying is theirs. */
public class Wrappers {
  private final AtomicInteger bits = new AtomicInteger();

  public boolean weakSet(boolean expected, boolean value) {
    return bits.weakCompareAndSetVolatile(expected ? 1 : 0, value ? 1 : 0);
  }
}
