package storeload;

import java.util.concurrent.atomic.AtomicLong;

/** The producer takes the monitor only if it sees a sleeper. */
public class MonitorSignal {
  private final AtomicLong cursor = new AtomicLong();
  private volatile boolean sleeping;

  public void publish(long sequence) {
    cursor.lazySet(sequence); // expect: MissingStoreLoadFence: the wake-up is skipped
    if (sleeping) {
      synchronized (this) { notifyAll(); }
    }
  }

  public synchronized void await(long sequence) throws InterruptedException {
    sleeping = true;
    while (cursor.get() < sequence) { wait(); }
    sleeping = false;
  }
}
