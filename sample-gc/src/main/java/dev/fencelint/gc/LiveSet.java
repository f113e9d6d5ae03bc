package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

import java.util.BitSet;

/** The objects that the roots reached in a pause, numbered in address order. */
final class LiveSet {
  static final LiveSet EMPTY = new LiveSet(new BitSet(), 0);

  private final int[] objects;
  private final int words;
  private final long[] markBits;
  private final int[] marksBefore;

  private LiveSet(BitSet marked, int words) {
    this.objects = marked.stream().toArray();
    this.words = words;
    this.markBits = marked.toLongArray();
    this.marksBefore = new int[markBits.length];
    for (int block = 1; block < markBits.length; block++) {
      marksBefore[block] = marksBefore[block - 1] + Long.bitCount(markBits[block - 1]);
    }
  }

  /** Must run in a pause. */
  static LiveSet mark(Memory memory, int roots) {
    BitSet marked = new BitSet();
    int words = 0;
    IntStack slots = new IntStack();
    for (int root = 0; root < roots; root++) {
      slots.push(Root.slotOf(root));
    }
    while (!slots.isEmpty()) {
      int object = (int) memory.read(slots.pop());
      if (object == NULL || marked.get(object)) {
        continue;
      }
      marked.set(object);
      long header = memory.read(object);
      words += Header.size(header);
      for (int field = 0; field < Header.references(header); field++) {
        slots.push(Header.slot(object, field));
      }
    }
    return new LiveSet(marked, words);
  }

  /** Whether {@code address} lies between the first and the last object, inclusive. */
  boolean spans(int address) {
    return objects.length > 0 && objects[0] <= address && address <= objects[objects.length - 1];
  }

  /** Counts the marks below {@code object}, in constant time since every stale load asks. */
  int indexOf(int object) {
    int block = object / Long.SIZE;
    long lowerBits = (1L << (object % Long.SIZE)) - 1;
    return marksBefore[block] + Long.bitCount(markBits[block] & lowerBits);
  }

  int get(int index) {
    return objects[index];
  }

  int size() {
    return objects.length;
  }

  int words() {
    return words;
  }
}
