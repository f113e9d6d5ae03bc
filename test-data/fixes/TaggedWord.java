package fixes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The word is set only once, so an acquiring first load will do. */
public class TaggedWord {
  private long mark;
  private static final VarHandle MARK;

  static {
    try {
      MARK = MethodHandles.lookup().findVarHandle(TaggedWord.class, "mark", long.class);
    } catch (ReflectiveOperationException e) {
      throw new Error(e);
    }
  }

  boolean forward(long to) {
    return MARK.compareAndSet(this, 0L, to << 1 | 1);
  }

  long mark() {
    return (long) MARK.get(this);
  }

  long target() {
    return (mark() & 1) == 0 ? -1 : mark() >>> 1;
  }
}
