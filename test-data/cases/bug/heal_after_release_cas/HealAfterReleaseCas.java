package bug.heal_after_release_cas;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class HealAfterReleaseCas {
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
    if (SLOT.compareAndExchangeRelease(forwarding, entry, null, copy) != null) {
      return;
    }
    while (SLOT.getOpaque(references, slot) == stale
        && !SLOT.weakCompareAndSetPlain(references, slot, stale, copy)) { // expect: MissingRelease: the new object in 'references[]' before
      Thread.onSpinWait();
    }
  }
}
