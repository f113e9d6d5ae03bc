package dev.fencelint.gc.demo;

import dev.fencelint.gc.Heap;
import dev.fencelint.gc.Mutator;
import dev.fencelint.gc.Root;

/**
 * Walks a ring of nodes, replacing each node's counter with a new object that holds one more. The
 * old counters are garbage, and the final sum shows whether any step was lost.
 */
final class RingWorkload {
  static final int ROOTS = 3;
  static final int NODES = 10_000;
  static final int STEPS = 150_000;

  private static final int NEXT = 0;
  private static final int COUNTER = 1;

  private final Mutator mutator;
  private final Root first;
  private final Root node;
  private final Root scratch;

  private RingWorkload(Heap heap, Mutator mutator) {
    this.mutator = mutator;
    this.first = heap.newRoot();
    this.node = heap.newRoot();
    this.scratch = heap.newRoot();
  }

  /** Returns the sum of the counters after {@link #STEPS} steps. */
  static long run(Heap heap) {
    try (Mutator mutator = heap.attach()) {
      RingWorkload ring = new RingWorkload(heap, mutator);
      ring.build();
      for (int step = 0; step < STEPS; step++) {
        ring.setCounter(ring.counter() + 1);
        ring.advance();
      }
      return ring.sum();
    }
  }

  private void build() {
    mutator.allocate(first, 2, 0);
    mutator.assign(node, first);
    setCounter(0);
    for (int i = 1; i < NODES; i++) {
      mutator.allocate(scratch, 2, 0);
      mutator.store(node, NEXT, scratch);
      advance();
      setCounter(0);
    }
    mutator.store(node, NEXT, first);
  }

  private long sum() {
    long sum = 0;
    mutator.assign(node, first);
    do {
      sum += counter();
      advance();
    } while (!mutator.isSame(node, first));
    return sum;
  }

  private long counter() {
    mutator.load(scratch, node, COUNTER);
    return mutator.readPayload(scratch, 0);
  }

  private void setCounter(long value) {
    mutator.allocate(scratch, 0, 1);
    mutator.writePayload(scratch, 0, value);
    mutator.store(node, COUNTER, scratch);
  }

  private void advance() {
    mutator.load(node, node, NEXT);
  }
}
