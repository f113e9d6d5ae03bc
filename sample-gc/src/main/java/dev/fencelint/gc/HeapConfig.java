package dev.fencelint.gc;

/**
 * The sizes of a heap, and the layout that follows from them: the null word, the roots, and two
 * halves that take turns to hold the objects.
 *
 * @param capacityWords the most that live objects and the mutators' buffers may take together
 * @param bufferWords the size of a thread-local buffer; an object may take an eighth of it
 * @param roots the number of roots that can be created
 * @param mutators the number of threads that can be attached at once
 * @param workers the number of collector threads
 * @param whenFull the collection that a failed allocation starts
 */
public record HeapConfig(
    int capacityWords,
    int bufferWords,
    int roots,
    int mutators,
    int workers,
    CollectionKind whenFull) {
  private static final int MIN_OBJECTS_PER_BUFFER = 8;
  private static final int MAX_BUFFER_WORDS = 1 << 17;
  private static final int MAX_THREADS = 1024;
  private static final int MAX_ROOTS = 1 << 24;
  private static final int MAX_CAPACITY_WORDS = 1 << 28;

  /** The upper bounds keep every address within an {@code int}, and every size within a header. */
  public HeapConfig {
    requireRange("bufferWords", bufferWords, MIN_OBJECTS_PER_BUFFER, MAX_BUFFER_WORDS);
    requireRange("capacityWords", capacityWords, bufferWords, MAX_CAPACITY_WORDS);
    requireRange("roots", roots, 1, MAX_ROOTS);
    requireRange("mutators", mutators, 1, MAX_THREADS);
    requireRange("workers", workers, 1, MAX_THREADS);
  }

  private static void requireRange(String name, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          "%s must be from %d to %d, but is %d".formatted(name, min, max, value));
    }
  }

  /** Returns the size of the largest object, header included. */
  public int maxObjectWords() {
    return bufferWords / MIN_OBJECTS_PER_BUFFER;
  }

  /**
   * Room in which copying {@code liveWords} cannot fail, however the races go. Losers give their
   * copies back, so a retired buffer is over seven eighths live, and each thread holds one more.
   */
  int copyReserve(int liveWords) {
    int retiredTails = liveWords / (MIN_OBJECTS_PER_BUFFER - 1);
    return liveWords + retiredTails + (workers + mutators) * bufferWords;
  }

  int halfWords() {
    return copyReserve(capacityWords);
  }

  /** The start of the half that holds the objects after that many collections. */
  int halfStart(int collections) {
    return Root.slotOf(roots) + (collections & 1) * halfWords();
  }

  int totalWords() {
    return halfStart(1) + halfWords();
  }
}
