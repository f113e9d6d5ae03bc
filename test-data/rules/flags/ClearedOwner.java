package flags;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Clearing a variable does hand over where the same thread has taken it. */
class ClearedOwner {
  private static final VarHandle OWNER;

  static {
    try {
      OWNER = MethodHandles.lookup().findVarHandle(ClearedOwner.class, "owner", Thread.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private Thread owner;
  private int count;

  public void add() {
    while (!OWNER.compareAndSet(this, null, Thread.currentThread())) {
      Thread.onSpinWait();
    }
    count++;
    owner = null; // expect: MissingRelease: 'owner'
  }
}
