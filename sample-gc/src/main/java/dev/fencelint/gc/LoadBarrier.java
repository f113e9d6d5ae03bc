package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

import java.lang.invoke.VarHandle;

/**
 * One thread's way of loading references while objects move (JDK-8272138).
 *
 * <p>It never returns a stale reference. So no thread writes to an original or stores a reference
 * to one, and a copy cannot miss a mutator's write.
 */
final class LoadBarrier {
  private final Memory memory;
  private final ForwardingTable forwarding;
  private final Allocator allocator;
  private int relocatedObjects;

  LoadBarrier(Memory memory, ForwardingTable forwarding, Allocator allocator) {
    this.memory = memory;
    this.forwarding = forwarding;
    this.allocator = allocator;
  }

  /** Returns the current address of the object in {@code slot}, and heals the slot if stale. */
  int load(int slot) {
    // Pairs with the release store in Mutator.storeReference() or, if the slot was healed, with
    // the release fence in relocate(). An address dependency would order nothing.
    int reference = (int) memory.getAcquire(slot);
    if (!forwarding.isStale(reference)) {
      return reference;
    }
    int current = forward(reference);
    heal(slot, reference, current);
    return current;
  }

  /** Returns the one copy of {@code stale}, making it if nobody has. */
  int forward(int stale) {
    int copy = forwarding.find(stale);
    return copy != NULL ? copy : relocate(stale);
  }

  private int relocate(int stale) {
    long header = memory.read(stale);
    int copy = allocator.allocateCopy(Header.size(header));
    memory.copyObject(stale, copy, header);
    // Pairs with the acquiring loads in ForwardingTable and in load(). One fence covers both the
    // insert and the heal, where a release CAS would cover only itself.
    VarHandle.releaseFence();
    int winner = forwarding.insert(stale, copy);
    if (winner == copy) {
      relocatedObjects++;
    } else {
      allocator.giveBack(copy);
    }
    return winner;
  }

  // Relaxed. A thread that made the copy has run the fence in relocate(). Any other has acquired
  // the copy from the table, and on real processors the maker's fence is cumulative: it reaches
  // through that acquire to whoever acquires this slot. The specification does not promise that.
  private void heal(int slot, int stale, int current) {
    // The CAS is weak, so only another value in the slot proves that a rival or a mutator came
    // first. That value must stay.
    while (!memory.weakCompareAndSetPlain(slot, stale, current)) {
      if (memory.getOpaque(slot) != stale) {
        return;
      }
    }
  }

  int relocatedObjects() {
    return relocatedObjects;
  }
}
