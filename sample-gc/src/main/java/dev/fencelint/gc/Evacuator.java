package dev.fencelint.gc;

import static dev.fencelint.gc.Memory.NULL;

import java.lang.invoke.VarHandle;

/**
 * One worker's side of the race to copy an object while the mutators are stopped (JDK-8263107).
 *
 * <p>Workers race on the original's header only. Its other words are not written in the pause, and
 * each slot is updated by the one worker that holds it.
 */
final class Evacuator {
  private final Memory memory;
  private final Allocator allocator;
  private final IntStack pendingSlots;
  private int copiedObjects;
  private int copiedWords;

  Evacuator(Memory memory, Allocator allocator, IntStack pendingSlots) {
    this.memory = memory;
    this.allocator = allocator;
    this.pendingSlots = pendingSlots;
  }

  /** Points {@code slot} at the one copy of its object, making that copy if nobody has. */
  void update(int slot) {
    int object = (int) memory.read(slot);
    if (object == NULL) {
      return;
    }
    int forwardee = evacuate(object);
    // Checked while the slot and the original are still at hand to name the culprit.
    long copiedHeader = memory.read(forwardee);
    if (!Header.isObject(copiedHeader)) {
      throw new IllegalStateException(
          "slot %d: object %d is forwarded to %d, which is no object"
              .formatted(slot, object, forwardee));
    }
    memory.write(slot, forwardee);
  }

  private int evacuate(int object) {
    // Loaded once, since a second plain load may see an older value than the first. Plain, since
    // the common, unforwarded case has nothing to acquire.
    long header = memory.getPlain(object);
    if (Header.isForwarded(header)) {
      // Pairs with the winner's release CAS in copy().
      VarHandle.acquireFence();
      return Header.forwardee(header);
    }
    return copy(object, header);
  }

  // Apart from evacuate(), so that the check stays small enough to inline.
  private int copy(int object, long header) {
    int copy = allocator.allocateCopy(Header.size(header));
    memory.copyObject(object, copy, header);
    // The release pairs with the acquire fence below and with the one in evacuate().
    long witness = memory.compareAndExchangeRelease(object, header, Header.forwardingTo(copy));
    if (witness != header) {
      // Pairs with the winner's release CAS above. Our own CAS read the witness without acquiring.
      VarHandle.acquireFence();
      allocator.giveBack(copy);
      return Header.forwardee(witness);
    }
    adopt(copy, header);
    return copy;
  }

  /** Only the winner counts and scans a copy, so each happens once. */
  private void adopt(int copy, long header) {
    copiedObjects++;
    copiedWords += Header.size(header);
    for (int field = 0; field < Header.references(header); field++) {
      pendingSlots.push(Header.slot(copy, field));
    }
  }

  Census copied() {
    return new Census(copiedObjects, copiedWords);
  }
}
