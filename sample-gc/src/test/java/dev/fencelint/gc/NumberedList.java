package dev.fencelint.gc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntSupplier;

/** A linked list on the heap whose nodes hold their own positions. */
final class NumberedList {
  private final Mutator mutator;
  private final Root head;
  private final Root node;
  private int length;

  NumberedList(Heap heap, Mutator mutator) {
    this.mutator = mutator;
    this.head = heap.newRoot();
    this.node = heap.newRoot();
  }

  HeapFullException growUntilFull(IntSupplier payloadWords) {
    while (true) {
      try {
        mutator.allocate(node, 1, payloadWords.getAsInt());
      } catch (HeapFullException full) {
        assertThat(mutator.isSame(node, head)).as("the target root is unchanged").isTrue();
        return full;
      }
      mutator.writePayload(node, 0, length++);
      mutator.store(node, 0, head);
      mutator.assign(head, node);
    }
  }

  void assertIntact() {
    mutator.assign(node, head);
    for (int position = length - 1; position >= 0; position--) {
      assertThat(mutator.readPayload(node, 0)).isEqualTo(position);
      mutator.load(node, node, 0);
    }
    assertThat(mutator.isNull(node)).isTrue();
  }

  void drop() {
    mutator.clear(head);
    mutator.clear(node);
    length = 0;
  }

  int length() {
    return length;
  }
}
