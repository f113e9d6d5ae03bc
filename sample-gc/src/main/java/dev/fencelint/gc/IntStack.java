package dev.fencelint.gc;

import java.util.Arrays;

/** A growable stack of addresses, used by one thread at a time. */
final class IntStack {
  private int[] items = new int[16];
  private int size;

  void push(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = item;
  }

  int pop() {
    return items[--size];
  }

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  void moveTo(IntStack other, int count) {
    for (int i = 0; i < count; i++) {
      other.push(pop());
    }
  }
}
