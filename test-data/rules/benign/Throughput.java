package benign;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A late rate does harm only where something is decided by it. */
public class Throughput {
  private final AtomicLong bytes = new AtomicLong();
  private long perSecond;

  public void start(ScheduledExecutorService timer) {
    timer.scheduleAtFixedRate(() -> perSecond = bytes.getAndSet(0) / 5, 5, 5, TimeUnit.SECONDS);
  }

  public long kilobytesPerSecond() {
    return perSecond >> 10; // expect-pedantic: DataRace: this read of 'perSecond'
  }

  public void send(int size) {
    if (perSecond > 1_000_000) { // expect: DataRace: this read of 'perSecond'
      throw new IllegalStateException("too fast");
    }
    bytes.addAndGet(size);
  }
}
