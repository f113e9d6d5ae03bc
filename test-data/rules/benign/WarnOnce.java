package benign;

/** The flag is the class's and the state an instance's, so one does not announce the other. */
public final class WarnOnce {
  private static boolean warned;
  private int state;

  private static native void warn(int state);

  public void parse(int[] tokens) {
    for (int token : tokens) {
      warn(state);
      state = token;
      if (!warned) { warned = true; }
    }
  }
}
