package benign;

import java.util.concurrent.atomic.AtomicLong;

/** Two tallies that a reader may see in any order. */
public class RoughMean {
  private final AtomicLong count = new AtomicLong(), sum = new AtomicLong();

  public void record(long v) {
    sum.setOpaque(sum.getPlain() + v);
    count.setOpaque(count.getPlain() + 1);
  }

  public double mean() {
    long c = count.getOpaque();
    return c == 0 ? 0 : sum.getOpaque() / (double) c;
  }
}
