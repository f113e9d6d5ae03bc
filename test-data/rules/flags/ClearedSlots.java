package flags;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** Clearing one slot hands it over, and wiping a table does not. */
class ClearedSlots {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

  static final class Table {
    private final Object[] slots = new Object[16];
    private StringBuilder log = new StringBuilder();

    public void clear() {
      log = new StringBuilder();
      Arrays.fill(slots, null);
    }

    public int replace(int index, Object old, Object item) {
      return SLOT.compareAndSet(slots, index, old, item) ? log.length() : -1;
    }
  }

  static final class Desks {
    private final Object[] owners = new Object[16];
    private final int[] notes = new int[16];

    public void leave(int index, int note) {
      notes[index] = note;
      owners[index] = null; // expect: MissingRelease: 'owners[]'
    }

    public int take(int index, Object owner) {
      Object old = SLOT.getOpaque(owners, index);
      return old == null && SLOT.compareAndSet(owners, index, old, owner) ? notes[index] : -1;
    }
  }
}
