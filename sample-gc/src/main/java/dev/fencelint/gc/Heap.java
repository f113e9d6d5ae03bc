package dev.fencelint.gc;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A garbage-collected heap. It hands out roots, and a {@link Mutator} to each thread. */
public final class Heap implements AutoCloseable {
  private final HeapConfig config;
  private final Memory memory;
  private final Safepoint safepoint = new Safepoint();
  private final Collector collector;
  private final Map<Thread, Integer> seats = new HashMap<>();
  private int roots;
  private boolean closed;

  /**
   * Creates an empty heap.
   *
   * @param log told of each collection as it ends, in order and on any thread; it must not use the
   *     heap
   */
  public Heap(HeapConfig config, Consumer<CollectionReport> log) {
    this.config = config;
    this.memory = new Memory(config.totalWords());
    this.collector = new Collector(memory, config, safepoint, log);
  }

  /** Returns a root that holds null. It lasts as long as the heap. */
  public synchronized Root newRoot() {
    if (roots == config.roots()) {
      throw new IllegalStateException("all %d roots are in use".formatted(config.roots()));
    }
    return new Root(this, roots++);
  }

  /**
   * Lets the calling thread use the heap. A pause waits for every mutator's next operation, so
   * close the mutator before the thread waits for another one.
   */
  public Mutator attach() {
    return new Mutator(this, config, memory, safepoint, collector, takeSeat());
  }

  private synchronized int takeSeat() {
    if (closed) {
      throw new IllegalStateException("the heap is closed");
    }
    if (seats.containsKey(Thread.currentThread())) {
      throw new IllegalStateException("this thread is already attached");
    }
    for (int seat = 0; seat < config.mutators(); seat++) {
      if (!seats.containsValue(seat)) {
        seats.put(Thread.currentThread(), seat);
        return seat;
      }
    }
    throw new IllegalStateException("all %d mutators are attached".formatted(config.mutators()));
  }

  synchronized void vacateSeat() {
    seats.remove(Thread.currentThread());
  }

  /** Waits for a concurrent collection to end, and stops the workers. Close the mutators first. */
  @Override
  public synchronized void close() {
    if (!seats.isEmpty()) {
      throw new IllegalStateException("close every mutator before its heap");
    }
    closed = true;
    collector.shutDown();
  }
}
