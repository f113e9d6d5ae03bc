package optimistic;

import java.util.Arrays;
import java.util.concurrent.locks.StampedLock;

/** The index and the array have passed one validation before they meet. */
public final class ValidatedTwice {
  private final StampedLock sl = new StampedLock();
  private int[] a = new int[4];
  private int n;

  public void add(int x) {
    long s = sl.writeLock();
    try {
      a = Arrays.copyOf(a, n + 1);
      a[n++] = x;
    } finally {
      sl.unlockWrite(s);
    }
  }

  public int last() {
    long s = sl.tryOptimisticRead();
    int[] b = a;
    int k = n;
    if (!sl.validate(s) || k == 0) {
      return -1;
    }
    int r = b[k - 1];
    return sl.validate(s) ? r : -1;
  }
}
