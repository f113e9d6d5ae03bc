package dev.fencelint.ir;

/**
 * What one access does to its variable.
 *
 * @param weak whether a CAS may fail although the variable holds the expected value
 */
public record AccessMode(Kind kind, Order read, Order write, boolean weak) {
  /** The shapes of access. */
  public enum Kind {
    LOAD,
    STORE,
    /** A compare-and-set, which yields whether it succeeded. */
    CAS,
    /** A compare-and-exchange, which yields its witness. */
    EXCHANGE,
    /** An update that always writes, such as {@code getAndAdd}. */
    RMW
  }

  public static AccessMode load(Order order) {
    return new AccessMode(Kind.LOAD, order, Order.NONE, false);
  }

  public static AccessMode store(Order order) {
    return new AccessMode(Kind.STORE, Order.NONE, order, false);
  }

  /** Whether it is what Java does by default, and so no choice of a weaker mode. */
  public boolean isVolatile() {
    return !weak
        && (read == Order.VOLATILE || read == Order.NONE)
        && (write == Order.VOLATILE || write == Order.NONE);
  }
}
