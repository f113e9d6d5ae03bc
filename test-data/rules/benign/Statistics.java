package benign;

import java.util.concurrent.atomic.AtomicLong;

/** Counters that are written one after the other are no flag and data. */
public class Statistics {
  private final AtomicLong hits = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();

  public void record(int size) {
    bytes.addAndGet(size);
    hits.setOpaque(hits.getPlain() + 1);
  }

  public long mean() {
    long count = hits.getOpaque();
    return count == 0 ? 0 : bytes.getOpaque() / count;
  }
}
