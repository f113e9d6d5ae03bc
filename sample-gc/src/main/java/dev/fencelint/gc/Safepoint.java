package dev.fencelint.gc;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Stops the mutators between two operations. The lock orders all that they did before a pause, and
 * the pause before all that they do next.
 */
final class Safepoint {
  private final Lock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private int running;

  // Volatile so that the poll in isRequested() sees the write in stopMutators() without the lock.
  private volatile boolean requested;

  boolean isRequested() {
    return requested;
  }

  /** Waits out any pause. The caller may then use the heap until it leaves. */
  void enter() {
    lock.lock();
    try {
      while (requested) {
        changed.awaitUninterruptibly();
      }
      running++;
    } finally {
      lock.unlock();
    }
  }

  void leave() {
    lock.lock();
    try {
      running--;
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Returns once every mutator has left. For one thread at a time, which has itself left. */
  void stopMutators() {
    lock.lock();
    try {
      requested = true;
      while (running > 0) {
        changed.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  void resumeMutators() {
    lock.lock();
    try {
      requested = false;
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }
}
