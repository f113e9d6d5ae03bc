package dev.fencelint.ir;

/** The five fences of {@code VarHandle}. */
public enum FenceKind {
  LOAD_LOAD("loadLoadFence"),
  STORE_STORE("storeStoreFence"),
  ACQUIRE("acquireFence"),
  RELEASE("releaseFence"),
  FULL("fullFence");

  private final String method;

  FenceKind(String method) {
    this.method = method;
  }

  public String method() {
    return method;
  }

  /** Whether earlier loads stay before later loads. */
  public boolean ordersLoads() {
    return this == LOAD_LOAD || this == ACQUIRE || this == FULL;
  }

  /** Whether earlier stores stay before later stores. */
  public boolean ordersStores() {
    return this == STORE_STORE || this == RELEASE || this == FULL;
  }

  /** Whether this fence orders all that the other does. */
  public boolean implies(FenceKind other) {
    return this == other
        || this == FULL
        || (this == ACQUIRE && other == LOAD_LOAD)
        || (this == RELEASE && other == STORE_STORE);
  }
}
