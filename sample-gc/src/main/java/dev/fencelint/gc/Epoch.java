package dev.fencelint.gc;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Where threads allocate and how they load, from one pause to the next. */
final class Epoch {
  /**
   * A mutator's buffers. They pass to the next mutator that takes its seat, so that threads which
   * come and go cannot drain the copy reserve.
   */
  record Seat(Allocator allocator, LoadBarrier barrier) {}

  private final Memory memory;
  private final int bufferWords;
  private final Space survivors;
  private final ForwardingTable forwarding;
  private final int survivingWords;
  private final Space eden;
  private final ConcurrentMap<Integer, Seat> seats = new ConcurrentHashMap<>();

  /** Eden is whatever capacity the survivors leave, and starts at {@code edenStart}. */
  Epoch(
      Memory memory,
      HeapConfig config,
      Space survivors,
      LiveSet moving,
      int survivingWords,
      int edenStart) {
    this.memory = memory;
    this.bufferWords = config.bufferWords();
    this.survivors = survivors;
    this.forwarding = new ForwardingTable(moving);
    this.survivingWords = survivingWords;
    this.eden = new Space(edenStart, config.capacityWords() - survivingWords);
  }

  // Built by the thread that uses it: seats built together would share cache lines.
  Seat seat(int number) {
    return seats.computeIfAbsent(
        number, unused -> new Seat(new Allocator(eden, bufferWords), newBarrier()));
  }

  LoadBarrier newBarrier() {
    return new LoadBarrier(memory, forwarding, new Allocator(survivors, bufferWords));
  }

  int survivingWords() {
    return survivingWords;
  }

  /** Exact only in a pause. */
  int usedWords() {
    return survivingWords + eden.claimedWords();
  }
}
