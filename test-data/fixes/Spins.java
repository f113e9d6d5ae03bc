package fixes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicBoolean;

/** The fix of a loop reaches every write that it waits for, or there is none. */
final class Spins {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(int[].class);
  private static final VarHandle READ_BY_NAME = handle("readByName");
  private static final VarHandle WRITTEN_BY_NAME = handle("writtenByName");

  private final AtomicBoolean cell = new AtomicBoolean();
  private final int[] slots = new int[1];
  private boolean readByName;
  private boolean writtenByName;

  private static VarHandle handle(String name) {
    try {
      return MethodHandles.lookup().findVarHandle(Spins.class, name, boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  void setCell() {
    cell.setPlain(true);
  }

  void setCellToo() {
    cell.setPlain(true);
  }

  void awaitCell() {
    while (!cell.getPlain()) {
      Thread.onSpinWait();
    }
  }

  void setByHandle() {
    READ_BY_NAME.set(this, true);
  }

  void awaitByName() {
    while (!readByName) {
      Thread.onSpinWait();
    }
  }

  void setByName() {
    writtenByName = true;
  }

  void awaitByHandle() {
    while (!(boolean) WRITTEN_BY_NAME.get(this)) {
      Thread.onSpinWait();
    }
  }

  void setElement() {
    slots[0] = 1;
  }

  void awaitElement() {
    while ((int) SLOT.get(slots, 0) == 0) { // advice
      Thread.onSpinWait();
    }
  }
}
