package bug.install_without_release;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class InstallWithoutRelease {
  static final class Item {
    int payload;
  }

  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Item[].class);

  private final Item[] forwarding = new Item[256];
  private final Item[] references = new Item[256];

  int read(int slot) {
    return ((Item) SLOT.getAcquire(references, slot)).payload;
  }

  int readForwarded(int entry) {
    Item moved = (Item) SLOT.getAcquire(forwarding, entry);
    return moved == null ? -1 : moved.payload;
  }

  /** Best effort: a later load that still finds the stale reference tries again. */
  void relocateAndHeal(Item stale, int entry, int slot) {
    Item copy = new Item();
    copy.payload = stale.payload;
    if (SLOT.compareAndExchangeAcquire(forwarding, entry, null, copy) != null) { // expect: MissingRelease: the new object in 'forwarding[]' before
      return;
    }
    SLOT.compareAndSet(references, slot, stale, copy);
  }
}
