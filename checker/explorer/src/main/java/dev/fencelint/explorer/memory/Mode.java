package dev.fencelint.explorer.memory;

import java.util.List;

/** The orders of an event's two sides. A fence that acquires has a read side, and so on. */
public record Mode(Order read, Order write) {
  public static final Mode PLAIN_LOAD = new Mode(Order.PLAIN, Order.NONE);
  public static final Mode PLAIN_STORE = new Mode(Order.NONE, Order.PLAIN);
  public static final Mode VOLATILE_LOAD = new Mode(Order.VOLATILE, Order.NONE);
  public static final Mode VOLATILE_STORE = new Mode(Order.NONE, Order.VOLATILE);
  public static final Mode ACQUIRE = new Mode(Order.ACQUIRE, Order.NONE);
  public static final Mode RELEASE = new Mode(Order.NONE, Order.RELEASE);
  public static final Mode FULL = new Mode(Order.VOLATILE, Order.VOLATILE);

  /** How many modes a {@link #ladder} has. */
  public static final int RUNGS = 4;

  public boolean reads() {
    return read != Order.NONE;
  }

  public boolean writes() {
    return write != Order.NONE;
  }

  public boolean isVolatile() {
    return read == Order.VOLATILE || write == Order.VOLATILE;
  }

  public boolean isPlain() {
    return read == Order.PLAIN || write == Order.PLAIN;
  }

  /** The modes that Java has for this kind of access, the weakest first. */
  public List<Mode> ladder() {
    if (reads() && writes()) {
      Order least = Order.OPAQUE;
      return List.of(
          new Mode(least, least),
          new Mode(Order.ACQUIRE, least),
          new Mode(least, Order.RELEASE),
          FULL);
    }
    return reads()
        ? List.of(PLAIN_LOAD, new Mode(Order.OPAQUE, Order.NONE), ACQUIRE, VOLATILE_LOAD)
        : List.of(PLAIN_STORE, new Mode(Order.NONE, Order.OPAQUE), RELEASE, VOLATILE_STORE);
  }

  /** Whether it orders all that another mode of its ladder does. */
  public boolean includes(Mode other) {
    return read.compareTo(other.read) >= 0 && write.compareTo(other.write) >= 0;
  }

  /** Such as {@code acquire}. Java calls its weakest update plain. */
  public String word() {
    Order strongest = read.compareTo(write) > 0 ? read : write;
    return (strongest == Order.OPAQUE && read == write ? Order.PLAIN : strongest).word();
  }

  public String noun() {
    if (reads()) {
      return writes() ? "update" : "load";
    }
    return "store";
  }

  public String fenceName() {
    return (isVolatile() ? "full" : word()) + " fence";
  }
}
