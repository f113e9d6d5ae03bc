package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

import java.util.concurrent.atomic.AtomicInteger;

/** A range of free words from which all threads claim chunks, each with a contended CAS. */
final class Space {
  private final int start;
  private final int end;
  private final AtomicInteger top;

  Space(int start, int size) {
    this.start = start;
    this.end = start + size;
    this.top = new AtomicInteger(start);
  }

  /** Returns the address of {@code size} words, or {@code NULL} if too few are left. */
  int claim(int size) {
    while (true) {
      int chunk = top.getOpaque();
      if (end - chunk < size) {
        return NULL;
      }
      // Relaxed, and paired with nothing: a claim divides addresses and publishes no data.
      if (top.weakCompareAndSetPlain(chunk, chunk + size)) {
        return chunk;
      }
    }
  }

  /** Exact only in a pause, when no thread is claiming. */
  int claimedWords() {
    return top.getOpaque() - start;
  }
}
