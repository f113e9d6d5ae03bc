package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

import java.util.Objects;

/**
 * One thread's access to a heap. Each operation starts at a safepoint, and holds addresses only
 * until it returns.
 *
 * <p>Reference stores release and reference loads acquire, so storing a reference publishes its
 * object. Payload accesses are plain, like those to an ordinary {@code long} field.
 */
public final class Mutator implements AutoCloseable {
  private final Thread owner = Thread.currentThread();
  private final Heap heap;
  private final HeapConfig config;
  private final Memory memory;
  private final Safepoint safepoint;
  private final Collector collector;
  private final int seatNumber;
  private Epoch epoch;
  private Epoch.Seat seat;
  private boolean closed;

  Mutator(
      Heap heap,
      HeapConfig config,
      Memory memory,
      Safepoint safepoint,
      Collector collector,
      int seatNumber) {
    this.heap = heap;
    this.config = config;
    this.memory = memory;
    this.safepoint = safepoint;
    this.collector = collector;
    this.seatNumber = seatNumber;
    enter();
  }

  /**
   * Puts a new object in {@code into}. Its references are null and its payload is zero.
   *
   * @throws HeapFullException if a collection leaves no room; {@code into} is then unchanged
   */
  public void allocate(Root into, int references, int payloadWords) {
    poll();
    int slot = into.slotIn(heap);
    long header = checkedHeader(references, payloadWords);
    int object = seat.allocator().allocate(Header.size(header));
    while (object == NULL) {
      Epoch exhausted = epoch;
      outsideHeap(() -> collector.makeRoom(exhausted));
      object = seat.allocator().allocate(Header.size(header));
    }
    memory.format(object, header);
    storeReference(slot, object);
  }

  /** Does {@code into = holder.field}. */
  public void load(Root into, Root holder, int field) {
    poll();
    storeReference(into.slotIn(heap), seat.barrier().load(fieldSlot(holder, field)));
  }

  /** Does {@code holder.field = value}. */
  public void store(Root holder, int field, Root value) {
    poll();
    storeReference(fieldSlot(holder, field), referenceIn(value));
  }

  /** Does {@code into = value}. */
  public void assign(Root into, Root value) {
    poll();
    storeReference(into.slotIn(heap), referenceIn(value));
  }

  /** Does {@code root = null}. */
  public void clear(Root root) {
    poll();
    storeReference(root.slotIn(heap), NULL);
  }

  /** Returns {@code root == null}. */
  public boolean isNull(Root root) {
    poll();
    return referenceIn(root) == NULL;
  }

  /** Returns {@code first == second}. */
  public boolean isSame(Root first, Root second) {
    poll();
    return referenceIn(first) == referenceIn(second);
  }

  /** Returns {@code holder.payload[index]}. */
  public long readPayload(Root holder, int index) {
    poll();
    return memory.read(payloadAddress(holder, index));
  }

  /** Does {@code holder.payload[index] = value}. */
  public void writePayload(Root holder, int index, long value) {
    poll();
    memory.write(payloadAddress(holder, index), value);
  }

  /** Collects now. Returns when the pause ends, so a concurrent collection may still be running. */
  public void collect(CollectionKind kind) {
    Objects.requireNonNull(kind, "kind");
    poll();
    outsideHeap(() -> collector.collect(kind));
  }

  /** Detaches the thread, so that pauses no longer wait for it. Roots keep their objects. */
  @Override
  public void close() {
    requireOwner();
    if (!closed) {
      closed = true;
      safepoint.leave();
      heap.vacateSeat();
    }
  }

  private void storeReference(int slot, int reference) {
    // Pairs with the acquiring load in LoadBarrier.load().
    memory.setRelease(slot, reference);
  }

  private int referenceIn(Root root) {
    return seat.barrier().load(root.slotIn(heap));
  }

  private int objectIn(Root root) {
    int object = referenceIn(root);
    if (object == NULL) {
      throw new IllegalArgumentException(root + " holds null");
    }
    return object;
  }

  private int fieldSlot(Root holder, int field) {
    int object = objectIn(holder);
    Objects.checkIndex(field, Header.references(memory.read(object)));
    return Header.slot(object, field);
  }

  private int payloadAddress(Root holder, int index) {
    int object = objectIn(holder);
    long header = memory.read(object);
    Objects.checkIndex(index, Header.payloadWords(header));
    return Header.payloadAddress(object, header, index);
  }

  private long checkedHeader(int references, int payloadWords) {
    int limit = config.maxObjectWords() - 1;
    if (references < 0 || payloadWords < 0 || references > limit - payloadWords) {
      throw new IllegalArgumentException(
          "cannot allocate %d references and %d payload words: an object holds 0 to %d in all"
              .formatted(references, payloadWords, limit));
    }
    return Header.of(references, payloadWords);
  }

  private void poll() {
    requireOwner();
    if (closed) {
      throw new IllegalStateException("the mutator is closed");
    }
    if (safepoint.isRequested()) {
      safepoint.leave();
      enter();
    }
  }

  private void requireOwner() {
    if (!owner.equals(Thread.currentThread())) {
      throw new IllegalStateException("the mutator belongs to thread " + owner.getName());
    }
  }

  private void outsideHeap(Runnable action) {
    safepoint.leave();
    try {
      action.run();
    } finally {
      enter();
    }
  }

  // A pause may have passed, which makes the old buffers part of the free half.
  private void enter() {
    safepoint.enter();
    epoch = collector.epoch();
    seat = epoch.seat(seatNumber);
  }
}
