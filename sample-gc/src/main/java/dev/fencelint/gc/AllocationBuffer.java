package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

import dev.fencelint.annotations.ThreadLocalBuffer;

/** A chunk of a {@link Space} from which one thread allocates by bumping a pointer. */
@ThreadLocalBuffer
final class AllocationBuffer {
  private int top;
  private int end;

  /** Returns the address of {@code size} words, or {@code NULL} if too few are left. */
  int allocate(int size) {
    if (end - top < size) {
      return NULL;
    }
    int address = top;
    top += size;
    return address;
  }

  /** Takes back the latest allocation, which must not have been published. */
  void giveBack(int address) {
    top = address;
  }

  /** Retires the current chunk. Its tail needs no filler, since nothing walks the heap linearly. */
  void refill(int chunk, int size) {
    top = chunk;
    end = chunk + size;
  }
}
