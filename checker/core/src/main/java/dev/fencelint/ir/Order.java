package dev.fencelint.ir;

import java.util.Locale;

/** How strongly one side of an access is ordered. */
public enum Order {
  /** The access has no such side: a load does not write, and a store does not read. */
  NONE,
  PLAIN,
  OPAQUE,
  ACQUIRE,
  RELEASE,
  VOLATILE;

  public boolean isRelaxed() {
    return this == PLAIN || this == OPAQUE;
  }

  public boolean acquires() {
    return this == ACQUIRE || this == VOLATILE;
  }

  public boolean releases() {
    return this == RELEASE || this == VOLATILE;
  }

  /** The word for it in messages. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
