package fixes;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** A store, then a load, on each side. */
final class Gate {
  private final AtomicBoolean open = new AtomicBoolean();
  private volatile Thread waiter;

  void open() {
    open.setRelease(true);
    Thread seen = waiter;
    if (seen != null) LockSupport.unpark(seen);
  }

  void await() {
    waiter = Thread.currentThread();
    while (!open.get()) LockSupport.park();
  }
}
