package bug.header_word_lost_race;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Objects live in one array: a header word, then one payload word. */
final class HeaderWordLostRace {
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

  long evacuateAndRead(int from, int to) {
    words[to + 1] = words[from + 1];
    long seen = (long) WORD.compareAndExchangeRelease(words, from, 0L, forwardingTo(to));
    if (seen == 0L) {
      return words[to + 1];
    }
    return words[target(seen) + 1]; // expect: FailedCasWithoutAcquire: words[target(seen) + 1] may be read before
  }
}
