package flags;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A flag is stored by ordinary indexing, and read with getAcquire. */
public final class PlainFlags {
  static final class Ev {
    long v;
  }

  static final VarHandle A = MethodHandles.arrayElementVarHandle(int[].class);
  private final int[] flags = new int[64];
  private final Ev[] ring = new Ev[64];
  private final long[] d = new long[64];

  public PlainFlags() {
    for (int i = 0; i < 64; i++) {
      ring[i] = new Ev();
    }
  }

  public void put(int s, long v) {
    d[s] = v;
    flags[s] = 1; // expect: MissingRelease: the earlier write to 'd[]'
  }

  public long take(int s) {
    while ((int) A.getAcquire(flags, s) != 1) {
      Thread.onSpinWait();
    }
    return d[s];
  }
}
