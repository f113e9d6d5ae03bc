package dev.fencelint.gc;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Passes slots from busy workers to idle ones, and detects when all are idle. The lock orders the
 * copying of an object before another worker's update of its slots.
 */
final class SharedWork {
  private final Lock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final IntStack slots = new IntStack();
  private final int workers;
  private int idle;
  private boolean finished;

  // A hint that take() sets, and that share() polls so that busy workers can skip the lock.
  private volatile boolean wanted;

  SharedWork(int workers) {
    this.workers = workers;
  }

  /** Gives away half of {@code own} if a worker is waiting. */
  void share(IntStack own) {
    if (own.size() < 2 || !wanted) {
      return;
    }
    lock.lock();
    try {
      own.moveTo(slots, own.size() / 2);
      wanted = false;
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Waits for slots and moves them to {@code own}. Returns false when no more can come. */
  boolean take(IntStack own) {
    lock.lock();
    try {
      idle++;
      while (slots.isEmpty()) {
        if (finished || idle == workers) {
          return false;
        }
        wanted = true;
        changed.awaitUninterruptibly();
      }
      idle--;
      slots.moveTo(own, slots.size());
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Releases the waiting workers. A worker calls it as it leaves, even by an exception. */
  void finish() {
    lock.lock();
    try {
      finished = true;
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }
}
