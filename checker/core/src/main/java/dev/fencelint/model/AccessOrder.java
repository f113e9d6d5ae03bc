package dev.fencelint.model;

/** The order of a load, of a store, or of one side of an update. */
public enum AccessOrder {
  PLAIN(""),
  OPAQUE("Opaque"),
  ACQUIRE("Acquire"),
  RELEASE("Release"),
  VOLATILE("Volatile");

  private final String methodSuffix;

  AccessOrder(String methodSuffix) {
    this.methodSuffix = methodSuffix;
  }

  public boolean acquires() {
    return this == ACQUIRE || this == VOLATILE;
  }

  public boolean releases() {
    return this == RELEASE || this == VOLATILE;
  }

  String methodSuffix() {
    return methodSuffix;
  }
}
