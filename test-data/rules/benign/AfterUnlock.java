package benign;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;

/** An unlock counts as a volatile update, whichever kind of lock it is. */
public final class AfterUnlock {
  private final AtomicInteger work = new AtomicInteger();
  private volatile boolean running;

  public void underMonitor(Executor executor, Runnable task) {
    synchronized (this) { work.lazySet(1); }
    if (!running) { executor.execute(task); }
  }

  public void underLock(Lock lock, Executor executor, Runnable task) {
    lock.lock();
    work.lazySet(2);
    lock.unlock();
    if (!running) { executor.execute(task); }
  }

  public void finish() {
    running = false;
    if (work.get() != 0) { running = true; }
  }
}
