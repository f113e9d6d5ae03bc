package storeload;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

public class Mutex {
  private final AtomicInteger state = new AtomicInteger();
  private final Queue<Thread> waiters = new ConcurrentLinkedQueue<>();

  public void lock() {
    waiters.add(Thread.currentThread());
    while (!state.compareAndSet(0, 1)) { LockSupport.park(); }
    waiters.remove(Thread.currentThread());
  }

  public void unlock() {
    state.setRelease(0); // expect: MissingStoreLoadFence: the wake-up is skipped
    LockSupport.unpark(waiters.peek());
  }
}
