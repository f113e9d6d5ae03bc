package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

import java.util.Arrays;
import java.util.BitSet;

/** The objects that the roots reached in a pause, numbered in address order. */
final class LiveSet {
  static final LiveSet EMPTY = new LiveSet(new int[0], 0);

  private final int[] objects;
  private final int words;

  private LiveSet(int[] objects, int words) {
    this.objects = objects;
    this.words = words;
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
    return new LiveSet(marked.stream().toArray(), words);
  }

  /** Whether {@code address} lies between the first and the last object, inclusive. */
  boolean spans(int address) {
    return objects.length > 0 && objects[0] <= address && address <= objects[objects.length - 1];
  }

  int indexOf(int object) {
    return Arrays.binarySearch(objects, object);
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
