package dev.fencelint.model;

/** The pairs of read order and write order that Java's atomic updates come in. */
public enum UpdateOrder {
  PLAIN(AccessOrder.PLAIN, AccessOrder.PLAIN, "Plain"),
  ACQUIRE(AccessOrder.ACQUIRE, AccessOrder.PLAIN, "Acquire"),
  RELEASE(AccessOrder.PLAIN, AccessOrder.RELEASE, "Release"),
  VOLATILE(AccessOrder.VOLATILE, AccessOrder.VOLATILE, "");

  private final AccessOrder read;
  private final AccessOrder write;
  private final String methodSuffix;

  UpdateOrder(AccessOrder read, AccessOrder write, String methodSuffix) {
    this.read = read;
    this.write = write;
    this.methodSuffix = methodSuffix;
  }

  /**
   * The weakest update that acquires if {@code read} does and releases if {@code write} does. Java
   * has only the volatile one for both.
   */
  public static UpdateOrder of(AccessOrder read, AccessOrder write) {
    if (read.acquires()) {
      return write.releases() ? VOLATILE : ACQUIRE;
    }
    return write.releases() ? RELEASE : PLAIN;
  }

  public AccessOrder read() {
    return read;
  }

  public AccessOrder write() {
    return write;
  }

  String methodSuffix() {
    return methodSuffix;
  }
}
