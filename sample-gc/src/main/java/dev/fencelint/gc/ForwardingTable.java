package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Maps each object of a concurrent collection to its copy. An entry is set once. */
final class ForwardingTable {
  private static final VarHandle ENTRY = MethodHandles.arrayElementVarHandle(int[].class);

  private final LiveSet originals;
  private final int[] copies;

  ForwardingTable(LiveSet originals) {
    this.originals = originals;
    this.copies = new int[originals.size()];
  }

  /** Copies and new objects lie in the other half of the heap, so a range test is enough. */
  boolean isStale(int reference) {
    return originals.spans(reference);
  }

  /** Returns the copy of {@code stale}, ready to be read, or {@code NULL} if it has none yet. */
  int find(int stale) {
    // Pairs with the release fence in LoadBarrier.relocate().
    return (int) ENTRY.getAcquire(copies, originals.indexOf(stale));
  }

  /**
   * Offers a copy, and returns the one that won. The CAS is relaxed: the caller must have run a
   * release fence since it last wrote to the copy.
   */
  int insert(int stale, int copy) {
    int index = originals.indexOf(stale);
    while (!ENTRY.weakCompareAndSetPlain(copies, index, NULL, copy)) {
      // Pairs with the winner's release fence in LoadBarrier.relocate(). An entry that is still
      // empty means that the weak CAS failed spuriously.
      int winner = (int) ENTRY.getAcquire(copies, index);
      if (winner != NULL) {
        return winner;
      }
    }
    return copy;
  }
}
