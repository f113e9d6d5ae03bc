package benign;

import java.util.concurrent.atomic.AtomicInteger;

/** A drain loop compares two loads of its counter, and validates nothing by that. */
public class Drain {
  private final AtomicInteger work = new AtomicInteger();
  private long emitted;

  public void drain(Runnable step) {
    if (work.getAndIncrement() != 0) { return; }
    int missed = work.get();
    while (true) {
      step.run();
      emitted++;
      int now = work.get();
      if (now == missed && work.addAndGet(-missed) == 0) { return; }
      missed = now;
    }
  }
}
