package optimistic;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;

/** A copy of an array reads its elements. */
public class ClonedData {
  final AtomicLong version = new AtomicLong();
  final long[] data = new long[2];

  void set(long a) {
    version.incrementAndGet();
    VarHandle.storeStoreFence();
    data[0] = a;
    data[1] = a;
    version.incrementAndGet();
  }

  long[] get() {
    for (; ; ) {
      long s = version.get();
      long[] copy = data.clone();
      if ((s & 1) == 0 && s == version.get()) return copy; // expect: UnsafeOptimisticRead: 'data[]' may be
    }
  }
}
