package optimistic;

import java.util.concurrent.atomic.AtomicInteger;

/** A scan that stops at another index validates nothing. */
public class Scan {
  private final Object[] slots = new Object[8];
  private final AtomicInteger claimed = new AtomicInteger();
  private volatile int filled;

  public void add(Object item) { slots[claimed.getAndIncrement() & 7] = item; }

  public void advance() {
    int at = filled;
    while (slots[at & 7] != null && ++at != claimed.get()) {}
    filled = at;
  }
}
