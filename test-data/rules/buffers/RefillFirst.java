package buffers;

import dev.fencelint.annotations.ThreadLocalBuffer;
import java.util.concurrent.atomic.AtomicLong;

/** The shared path is only for a request that a new buffer refuses too. */
public class RefillFirst {

  @ThreadLocalBuffer
  static final class Lab {
    long top, end;

    long take(int n) {
      if (top + n > end) return -1;
      long a = top;
      top += n;
      return a;
    }

    void reset(long s, int n) {
      top = s;
      end = s + n;
    }
  }

  final AtomicLong top = new AtomicLong();

  long alloc(Lab lab, int n) {
    long a = lab.take(n);
    if (a >= 0) return a;
    lab.reset(top.getAndAdd(512), 512);
    a = lab.take(n);
    if (a >= 0) return a;
    return top.getAndAdd(n);
  }
}
