package dev.fencelint.explorer.memory;

import java.util.Locale;

/** The order of a load, of a store, or of one side of an update or a fence. */
public enum Order {
  /** The event has no such side. */
  NONE,
  PLAIN,
  OPAQUE,
  ACQUIRE,
  RELEASE,
  VOLATILE;

  public boolean acquires() {
    return this == ACQUIRE || this == VOLATILE;
  }

  public boolean releases() {
    return this == RELEASE || this == VOLATILE;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
