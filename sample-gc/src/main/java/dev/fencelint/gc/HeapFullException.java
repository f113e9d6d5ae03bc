package dev.fencelint.gc;

/** A collection left no room to allocate. Every object is intact, and the heap remains usable. */
public final class HeapFullException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  HeapFullException(int liveWords, HeapConfig config) {
    super(
        ("the heap is full: %d of %d words are live, which leaves no room for a buffer of %d;"
                + " drop references or raise the capacity")
            .formatted(liveWords, config.capacityWords(), config.bufferWords()));
  }
}
