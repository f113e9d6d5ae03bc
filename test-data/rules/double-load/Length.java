package doubleload;

import java.util.concurrent.atomic.AtomicReference;

/** The second array may be shorter than the first. */
public final class Length {
  private final AtomicReference<int[]> r = new AtomicReference<>(new int[0]);

  public void set(int n) {
    r.set(new int[n]);
  }

  public int first() {
    return r.getPlain().length > 0 ? r.getPlain()[0] : 0; // expect: DoubleRelaxedLoad: 'r' is loaded twice
  }
}
