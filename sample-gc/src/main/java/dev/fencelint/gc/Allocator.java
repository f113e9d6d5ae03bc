package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

/** One thread's allocation path: its buffer first, and a refill when that fails (JDK-8255796). */
final class Allocator {
  private final AllocationBuffer buffer = new AllocationBuffer();
  private final Space space;
  private final int bufferWords;

  Allocator(Space space, int bufferWords) {
    this.space = space;
    this.bufferWords = bufferWords;
  }

  /** Returns the address of {@code size} words, or {@code NULL} if the space is exhausted. */
  int allocate(int size) {
    int address = buffer.allocate(size);
    if (address != NULL) {
      return address;
    }
    return refillAndAllocate(size);
  }

  // Claiming only the object would succeed too, but the buffer would stay exhausted and every
  // later allocation would contend for the space.
  private int refillAndAllocate(int size) {
    int chunk = space.claim(bufferWords);
    if (chunk == NULL) {
      return NULL;
    }
    buffer.refill(chunk, bufferWords);
    return buffer.allocate(size);
  }

  /** Allocates from a space that {@link HeapConfig#copyReserve} has sized never to run out. */
  int allocateCopy(int size) {
    int copy = allocate(size);
    if (copy == NULL) {
      throw new IllegalStateException("the copy reserve is exhausted");
    }
    return copy;
  }

  /** Takes back the latest allocation, which must not have been published. */
  void giveBack(int address) {
    buffer.giveBack(address);
  }
}
