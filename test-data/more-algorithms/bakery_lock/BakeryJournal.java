package bakery_lock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLongArray;

/** A journal under Lamport's bakery lock, with relaxed accesses and fences. */
public final class BakeryJournal {
    private static final VarHandle FLAG = MethodHandles.arrayElementVarHandle(boolean[].class);

    private final boolean[] choosing;
    private final AtomicLongArray number;
    private final int[] entries = new int[64];
    private int length;

    public BakeryJournal(int threads) {
        choosing = new boolean[threads];
        number = new AtomicLongArray(threads);
    }

    private long takeNumber(int me) {
        FLAG.setOpaque(choosing, me, true);
        VarHandle.fullFence(); // weaken: VarHandle.fullFence(); =>
        long highest = 0;
        for (int other = 0; other < choosing.length; other++) {
            highest = Math.max(highest, number.getOpaque(other));
        }
        number.setOpaque(me, highest + 1);
        FLAG.setRelease(choosing, me, false); // weaken: setRelease => setOpaque
        return highest + 1;
    }

    private boolean isAhead(int other, int me, long mine) {
        long theirs = number.getOpaque(other);
        return theirs != 0 && (theirs < mine || theirs == mine && other < me);
    }

    private void lock(int me) {
        long mine = takeNumber(me);
        VarHandle.fullFence(); // weaken: VarHandle.fullFence(); =>
        for (int other = 0; other < choosing.length; other++) {
            if (other == me) continue;
            while ((boolean) FLAG.getAcquire(choosing, other)) {
                Thread.onSpinWait();
            }
            while (isAhead(other, me, mine)) {
                Thread.onSpinWait();
            }
        }
        VarHandle.acquireFence(); // weaken: VarHandle.acquireFence(); =>
    }

    private void unlock(int me) {
        VarHandle.releaseFence(); // weaken: VarHandle.releaseFence(); =>
        number.setOpaque(me, 0);
    }

    public int append(int me, int entry) {
        lock(me);
        int position = length++;
        entries[position % entries.length] = entry;
        unlock(me);
        return position;
    }
}
