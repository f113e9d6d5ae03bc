package benign;

import java.lang.invoke.VarHandle;

/** Fences that one caller's constant brings together are needed apart by another. */
public class Fences {
  private static void fence(boolean full) {
    if (full) { VarHandle.fullFence(); }
    VarHandle.releaseFence();
  }

  public static void full() { fence(true); }

  public static void release() { fence(false); }
}
