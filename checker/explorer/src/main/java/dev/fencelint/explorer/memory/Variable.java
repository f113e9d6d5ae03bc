package dev.fencelint.explorer.memory;

import dev.fencelint.explorer.classes.Kind;

/** A field or an element with its writes in coherence order, or a thing that threads wait on. */
public final class Variable {
  /** What it stands for. */
  public enum Role {
    DATA,
    MONITOR,
    START,
    END,
    PERMIT,
    INTERRUPT,
    CLASS
  }

  public final Role role;
  public final HeapObject object;
  public final int at;
  public final Kind kind;
  public final Event initial;

  Event newest;

  /** The threads, modulo 64, that spin on an old value of it, and so must next see the newest. */
  long dueTo;

  Variable(Role role, HeapObject object, int at, Kind kind, long value) {
    this.role = role;
    this.object = object;
    this.at = at;
    this.kind = kind;
    initial = new Event(0, 0, this, Mode.PLAIN_STORE);
    initial.value = value;
    newest = initial;
  }

  /** A variable that only orders threads, such as the monitor of {@code object}. */
  public static Variable signal(Role role, HeapObject object) {
    return new Variable(role, object, 0, Kind.INT, 0);
  }

  public Event newest() {
    return newest;
  }

  /** Its newest value, even where an access of another width wrote that. */
  public long current() {
    return role == Role.DATA ? object.get(at, kind) : newest.value;
  }

  public boolean same(long first, long second) {
    return kind == Kind.REFERENCE
        ? (int) first == (int) second
        : kind.narrow(first) == kind.narrow(second);
  }

  void insertAfter(Event previous, Event write) {
    Event next = previous.newer;
    write.older = previous;
    write.newer = next;
    previous.newer = write;
    if (next == null) {
      newest = write;
    } else {
      next.older = write;
    }
    int[] own = write.mode.isVolatile() ? write.released : Views.EMPTY;
    write.releasedToVolatile = Views.join(previous.releasedToVolatile, own);
    for (Event later = next; later != null; later = later.newer) {
      later.releasedToVolatile = Views.join(later.releasedToVolatile, own);
    }
  }
}
