package optimistic;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class SeqLock {
  private static final VarHandle VERSION = ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "version", VarHandle.class, SeqLock.class, long.class);
  private volatile long version;
  private final long[] data = new long[4];
  private long total;

  public synchronized void write(long value) {
    version++;
    VarHandle.storeStoreFence();
    for (int i = 0; i < data.length; i++) { data[i] = value; }
    total = value;
    version++;
  }

  public long looped() {
    while (true) {
      long before = version;
      long sum = 0;
      for (long word : data) { sum += word; }
      if ((before & 1) == 0 && before == version) { return sum; } // expect: UnsafeOptimisticRead: 'data[]' may be read after
    }
  }

  public long folded() {
    long before, after, seen;
    do {
      before = version;
      seen = total;
      after = version; // expect: UnsafeOptimisticRead: 'total' may be read after
    } while (((before & 1) | (before ^ after)) != 0);
    return seen;
  }

  public long relaxedStart() {
    while (true) {
      long before = (long) VERSION.getOpaque(this);
      long seen = total; // expect: MissingAcquire: total may be read
      VarHandle.loadLoadFence();
      if ((before & 1) == 0 && before == version) { return seen; }
    }
  }

  public long right() {
    while (true) {
      long before = version;
      long sum = 0;
      for (long word : data) { sum += word; }
      VarHandle.loadLoadFence();
      if ((before & 1) == 0 && before == version) { return sum; }
    }
  }
}
