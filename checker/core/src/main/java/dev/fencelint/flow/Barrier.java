package dev.fencelint.flow;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Order;

/** What a thread needs between two of its accesses, and the one table of what provides it. */
public enum Barrier {
  /** From a load of a signal to a read of its data. */
  ACQUIRE_FOR_READ,
  /** From a load of a signal to a write of its data. */
  ACQUIRE_FOR_WRITE,
  /** From a write of data to the store of its signal. */
  RELEASE_OF_WRITE,
  /** From a read of data to the store that lets another thread change it. */
  RELEASE_OF_READ,
  /** From a store to a load of another variable. */
  STORE_LOAD;

  public static Barrier acquireFor(Event later) {
    return later instanceof Access access && access.writes() ? ACQUIRE_FOR_WRITE : ACQUIRE_FOR_READ;
  }

  public static Barrier releaseOf(Event earlier) {
    return earlier instanceof Access access && access.isLoad() ? RELEASE_OF_READ : RELEASE_OF_WRITE;
  }

  /** Whether an event is a fence that provides it, whatever the modes of the accesses. */
  public boolean isFence(Event event) {
    return event instanceof Fence fence
        && switch (fence.kind()) {
          case LOAD_LOAD -> this == ACQUIRE_FOR_READ;
          case STORE_STORE -> this == RELEASE_OF_WRITE;
          case ACQUIRE ->
              this == ACQUIRE_FOR_READ || this == ACQUIRE_FOR_WRITE || this == RELEASE_OF_READ;
          case RELEASE -> this == RELEASE_OF_WRITE || this == RELEASE_OF_READ;
          case FULL -> true;
        };
  }

  /** Whether the modes of the two accesses provide it. */
  public boolean isInModes(AccessMode first, AccessMode second) {
    return switch (this) {
      case ACQUIRE_FOR_READ, ACQUIRE_FOR_WRITE -> first.read().acquires();
      case RELEASE_OF_WRITE -> second.write().releases();
      case RELEASE_OF_READ -> first.read().acquires() || second.write().releases();
      case STORE_LOAD -> first.write() == Order.VOLATILE && second.read() == Order.VOLATILE;
    };
  }
}
