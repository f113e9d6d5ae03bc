package failedcas;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** An element is loaded plainly, and used only after a volatile read of another variable. */
class VolatileBetween {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(StringBuilder[].class);

  private final StringBuilder[] slots = new StringBuilder[8];
  private volatile boolean moved;

  boolean put(int index) {
    return SLOT.compareAndSet(slots, index, null, new StringBuilder("new"));
  }

  int behindTheRead(int index) {
    StringBuilder seen = slots[index];
    return moved || seen == null ? 0 : seen.length(); // expect-pedantic: MissingAcquire: may read the state
  }

  int atOnce(int index) {
    StringBuilder seen = slots[index];
    return seen == null ? 0 : seen.length(); // expect: MissingAcquire: may read the state
  }
}
