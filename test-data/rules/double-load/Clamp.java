package doubleload;

import java.util.concurrent.atomic.AtomicInteger;

/** A bound is tested on one load, and the next is returned. */
public final class Clamp {
  private final AtomicInteger top = new AtomicInteger();

  public int bump(int n) {
    return top.getAndAdd(n);
  }

  public int used() {
    return top.getPlain() < 64 ? top.getPlain() : 64; // expect: DoubleRelaxedLoad: is not coherent
  }
}
