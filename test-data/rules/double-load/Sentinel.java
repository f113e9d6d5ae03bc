package doubleload;

import java.util.concurrent.atomic.AtomicLong;

/** The unset value is not zero. */
public class Sentinel {
  static final long NONE = Long.MAX_VALUE;
  final AtomicLong deadline = new AtomicLong(NONE);

  void set(long d) {
    deadline.set(d);
  }

  void cancel() {
    deadline.set(NONE);
  }

  long left(long now) {
    return deadline.getOpaque() == NONE ? -1 : deadline.getOpaque() - now; // expect: DoubleRelaxedLoad: may undo the test
  }
}
