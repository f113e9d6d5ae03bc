package dev.fencelint.gc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HeapTest {
  private static Heap newHeap(CollectionKind whenFull) {
    return new Heap(new HeapConfig(1024, 64, 2, 1, 2, whenFull), report -> {});
  }

  @ParameterizedTest
  @EnumSource
  void aFullHeapSaysSoStaysIntactAndRecovers(CollectionKind whenFull) {
    try (Heap heap = newHeap(whenFull);
        Mutator mutator = heap.attach()) {
      NumberedList list = new NumberedList(heap, mutator);

      assertThat(list.growUntilFull(() -> 2))
          .hasMessage(
              "the heap is full: 1024 of 1024 words are live, which leaves no room for a buffer"
                  + " of 64; drop references or raise the capacity");
      assertThat(list.length()).isEqualTo(256);
      list.assertIntact();

      list.drop();
      assertThat(list.growUntilFull(() -> 6)).hasMessageContaining("1024 of 1024");
      assertThat(list.length()).isEqualTo(128);
      list.assertIntact();
    }
  }

  @Test
  void reusedMemoryIsZeroed() {
    try (Heap heap = newHeap(CollectionKind.PARALLEL);
        Mutator mutator = heap.attach()) {
      Root object = heap.newRoot();
      Root field = heap.newRoot();
      for (int i = 0; i < 2000; i++) {
        mutator.allocate(object, 1, 1);
        mutator.load(field, object, 0);
        assertThat(mutator.isNull(field)).isTrue();
        assertThat(mutator.readPayload(object, 0)).isZero();
        mutator.store(object, 0, object);
        mutator.writePayload(object, 0, -1);
      }
    }
  }

  @Test
  void passingThreadsDoNotDrainTheCopyReserve() {
    try (Heap heap = newHeap(CollectionKind.PARALLEL)) {
      Root list = heap.newRoot();
      Root node = heap.newRoot();
      try (Mutator mutator = heap.attach()) {
        for (int i = 0; i < 400; i++) {
          mutator.allocate(node, 1, 0);
          mutator.store(node, 0, list);
          mutator.assign(list, node);
        }
        mutator.collect(CollectionKind.CONCURRENT);
      }
      for (int i = 399; i >= 0; i--) {
        try (Mutator mutator = heap.attach()) {
          mutator.load(list, list, 0);
          assertThat(mutator.isNull(list)).isEqualTo(i == 0);
        }
      }
    }
  }

  @Test
  void rejectsBadSizes() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new HeapConfig(32, 64, 1, 1, 1, CollectionKind.PARALLEL))
        .withMessage("capacityWords must be from 64 to 268435456, but is 32");
    try (Heap heap = newHeap(CollectionKind.PARALLEL);
        Mutator mutator = heap.attach()) {
      Root root = heap.newRoot();
      for (int[] shape : new int[][] {{4, 4}, {-1, 0}, {0, -1}, {1, Integer.MAX_VALUE}}) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> mutator.allocate(root, shape[0], shape[1]))
            .withMessageEndingWith("an object holds 0 to 7 in all");
      }
    }
  }

  @Test
  void rejectsAccessOutsideAnObject() {
    try (Heap heap = newHeap(CollectionKind.PARALLEL);
        Heap other = newHeap(CollectionKind.PARALLEL);
        Mutator mutator = heap.attach()) {
      Root root = heap.newRoot();
      assertThatIllegalArgumentException()
          .isThrownBy(() -> mutator.readPayload(root, 0))
          .withMessage("root 0 holds null");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> mutator.clear(other.newRoot()))
          .withMessage("root 0 belongs to another heap");
      mutator.allocate(root, 1, 1);
      assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.store(root, 1, root));
      assertThatIndexOutOfBoundsException().isThrownBy(() -> mutator.writePayload(root, -1, 0));
    }
  }

  @Test
  void rejectsMisuseOfThreadsAndLifetimes() {
    Heap heap = newHeap(CollectionKind.PARALLEL);
    Root root = heap.newRoot();
    heap.newRoot();
    assertRefused(heap::newRoot, "all 2 roots are in use");

    Mutator mutator = heap.attach();
    assertRefused(heap::attach, "this thread is already attached");
    assertRefused(heap::close, "close every mutator before its heap");
    Race.run(
        1,
        thread -> {
          assertRefused(heap::attach, "all 1 mutators are attached");
          assertRefused(() -> mutator.clear(root), "the mutator belongs to thread");
        });

    mutator.close();
    assertRefused(() -> mutator.clear(root), "the mutator is closed");
    heap.close();
    assertRefused(heap::attach, "the heap is closed");
  }

  private static void assertRefused(Runnable action, String message) {
    assertThatIllegalStateException().isThrownBy(action::run).withMessageStartingWith(message);
  }
}
