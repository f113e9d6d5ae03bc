package bug.intent_without_store_fence;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

final class Words {
    static final int STARTED = 0, FINISHED = 1, FIRST = 2, ROWS = 64;
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    private final long[] words = new long[FIRST + 2 * ROWS];

    long get(int at) { return words[at]; }
    long getVolatile(int at) { return (long) WORD.getVolatile(words, at); }
    void put(int at, long v) { words[at] = v; }
    void putOrdered(int at, long v) { WORD.setRelease(words, at, v); }
    static int row(long n) { return FIRST + 2 * (int) (n % ROWS); }
}

final class TickerScreen {
    static boolean copy(Words tape, long n, long[] out) {
        if (tape.getVolatile(Words.FINISHED) <= n) {
            return false;
        }
        out[0] = tape.get(Words.row(n));
        out[1] = tape.get(Words.row(n) + 1);
        VarHandle.acquireFence();
        return tape.getVolatile(Words.STARTED) <= n + Words.ROWS;
    }
}

public class Ticker {
    private final Words tape;

    Ticker(Words tape) { this.tape = tape; }

    public void quote(long symbol, long price) {
        long n = tape.get(Words.FINISHED);
        int row = Words.row(n);
        tape.putOrdered(Words.STARTED, n + 1); // expect: UnsafeOptimisticRead: visible before this write to the version
        tape.put(row, symbol);
        tape.put(row + 1, price);
        tape.putOrdered(Words.FINISHED, n + 1);
    }
}
