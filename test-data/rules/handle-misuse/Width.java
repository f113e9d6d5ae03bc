package handlemisuse;

/** A long is updated at the offset of an int. */
public final class Width {
  static final sun.misc.Unsafe U;
  static final long N;

  static {
    try {
      var f = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
      f.setAccessible(true);
      U = (sun.misc.Unsafe) f.get(null);
      N = U.objectFieldOffset(Width.class.getDeclaredField("n"));
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  volatile int n;

  public void bump() {
    U.getAndAddLong(this, N, 1); // expect: HandleMisuse: writes the memory beside it
  }
}
