package dev.fencelint.gc;

/** A heap of one object, which two roots refer to, and room for each racer to copy it. */
final class TinyHeap {
  static final int FIRST_ROOT = Root.slotOf(0);
  static final int SECOND_ROOT = Root.slotOf(1);

  /** An address beyond the original, for an object that a mutator makes. */
  static final int FREE = 7;

  static final int PAYLOAD = 42;

  private static final long HEADER = Header.of(0, 2);
  private static final int OBJECT_WORDS = Header.size(HEADER);
  private static final int ORIGINAL = 4;
  private static final int SURVIVORS = 10;
  private static final int RACERS = 2;

  final Memory memory = new Memory(SURVIVORS + RACERS * OBJECT_WORDS);
  private final Space survivors = new Space(SURVIVORS, RACERS * OBJECT_WORDS);

  TinyHeap() {
    makeObject(ORIGINAL, PAYLOAD);
    memory.write(FIRST_ROOT, ORIGINAL);
    memory.write(SECOND_ROOT, ORIGINAL);
  }

  void makeObject(int object, int payload) {
    memory.format(object, HEADER);
    setPayload(object, 0, payload);
    setPayload(object, 1, payload);
  }

  Allocator newAllocator() {
    return new Allocator(survivors, OBJECT_WORDS);
  }

  ForwardingTable mark() {
    return new ForwardingTable(LiveSet.mark(memory, 2));
  }

  LoadBarrier newBarrier(ForwardingTable forwarding) {
    return new LoadBarrier(memory, forwarding, newAllocator());
  }

  int referenceIn(int slot) {
    return (int) memory.read(slot);
  }

  int payload(int object, int index) {
    return (int) memory.read(Header.payloadAddress(object, HEADER, index));
  }

  void setPayload(int object, int index, int value) {
    memory.write(Header.payloadAddress(object, HEADER, index), value);
  }

  boolean isCopy(int object) {
    return object >= SURVIVORS;
  }

  /** Each racer that starts a copy claims a buffer, so 2 means that one of them lost the CAS. */
  int copiesStarted() {
    return survivors.claimedWords() / OBJECT_WORDS;
  }
}
