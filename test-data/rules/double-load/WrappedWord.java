package doubleload;

import java.util.concurrent.atomic.AtomicLong;

/** Each load is wrapped in a value object before it is tested or used. */
public class WrappedWord {
  record Mark(long bits) {
    boolean forwarded() {
      return (bits & 3) == 3;
    }

    long target() {
      return bits >>> 2;
    }
  }

  final AtomicLong header = new AtomicLong();

  Mark mark() {
    return new Mark(header.getPlain());
  }

  boolean forward(long old, long to) {
    return header.compareAndSet(old, to << 2 | 3);
  }

  long resolve(long self) {
    if (mark().forwarded()) return mark().target(); // expect: DoubleRelaxedLoad: is not coherent
    return self;
  }
}
