package callers;

/** A write to a static field, or to another object, sets no receiver up. */
public final class Registry {
  private static volatile StringBuilder shared;
  private volatile StringBuilder own;

  public static int sharedLength() { return shared == null ? 0 : shared.length(); } // expect: DoubleVolatileLoad: 'shared'

  public int ownLength() { return own == null ? 0 : own.length(); } // expect: DoubleVolatileLoad: 'own'

  public static void clear() { shared = null; }

  public void clearOther(Registry other) { other.own = null; }

  @interface VisibleForTesting {}

  @VisibleForTesting
  public void clearAll() {
    clear();
    clearOther(this);
  }
}
