package flags;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** A CAS that finds a slot empty cannot tell whether it was cleared or never filled. */
class ClearedSlots {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

  private final Object[] slots = new Object[16];
  private StringBuilder log = new StringBuilder();

  public void clear() {
    log = new StringBuilder();
    Arrays.fill(slots, null);
  }

  public void clear(int index) {
    log = new StringBuilder();
    slots[index] = null;
  }

  public int put(int index, Object item) {
    return SLOT.compareAndSet(slots, index, null, item) ? log.length() : -1;
  }
}
