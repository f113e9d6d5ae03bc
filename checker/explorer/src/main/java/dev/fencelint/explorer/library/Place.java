package dev.fencelint.explorer.library;

import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import org.jspecify.annotations.Nullable;

/**
 * Where an access through a handle or {@code Unsafe} goes.
 *
 * @param via the reference by which the thread reached the object
 * @param settled the field, if the interpreter makes no events for it
 */
record Place(long via, HeapObject object, int at, Kind kind, @Nullable VmField settled) {
  static Place of(long via, HeapObject object, VmField field) {
    return new Place(via, object, field.slot, field.kind, field.isSettled ? field : null);
  }

  long load(Memory memory, Mode mode) {
    return settled != null && skipsEvents(settled, mode)
        ? memory.loadSettled(via, object, settled)
        : memory.load(via, object, at, kind, mode);
  }

  void store(Memory memory, Mode mode, long value) {
    if (settled != null && skipsEvents(settled, mode)) {
      memory.storeSettled(object, settled, value);
    } else {
      memory.store(via, object, at, kind, mode, value);
    }
  }

  /** An ordered access to a final field shows that the field is not as final as it says. */
  private static boolean skipsEvents(VmField field, Mode mode) {
    return mode.isPlain() || !field.isFinal();
  }
}
