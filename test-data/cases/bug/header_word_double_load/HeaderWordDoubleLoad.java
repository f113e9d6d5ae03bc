package bug.header_word_double_load;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Objects live in one array: a header word, then one payload word. */
final class HeaderWordDoubleLoad {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
  private static final long FORWARDED = 1;

  private final long[] words = new long[1024];

  private static boolean isForwarded(long header) {
    return (header & FORWARDED) != 0;
  }

  private static int target(long header) {
    return (int) (header >>> 1);
  }

  private static long forwardingTo(int address) {
    return ((long) address << 1) | FORWARDED;
  }

  boolean evacuate(int from, int to) {
    words[to + 1] = words[from + 1];
    return WORD.compareAndSet(words, from, 0L, forwardingTo(to));
  }

  private long header(int address) {
    return (long) WORD.get(words, address);
  }

  long read(int address) {
    if (isForwarded(header(address))) {
      int moved = target(header(address)); // expect: DoubleRelaxedLoad: may see an older value
      VarHandle.acquireFence();
      return words[moved + 1];
    }
    return words[address + 1];
  }
}
