package benign;

/** The test for null finds the first listener. It sets nothing lazily. */
public final class FirstListener {
  private static Runnable listeners;

  private static native void install();

  private static native Runnable chain(Runnable first, Runnable second);

  public static void add(Runnable listener) {
    if (listeners == null) { install(); }
    listeners = chain(listeners, listener);
  }
}
