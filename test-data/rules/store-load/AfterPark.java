package storeload;

import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/** The load that follows the store comes only after a park, which the other side always ends. */
class AfterPark {
  private volatile boolean stopping;
  private int backlog;

  void rest(int size, Thread closer) {
    backlog = size;
    LockSupport.park();
    if (stopping) {
      LockSupport.unpark(closer);
    }
  }

  void stop(Thread worker) {
    stopping = true;
    LockSupport.unpark(worker);
    VarHandle.fullFence();
    while (backlog != 0) {
      LockSupport.park();
      VarHandle.fullFence();
    }
  }
}
