package ttas_lock;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A counter in a direct buffer, under a test-and-test-and-set lock whose word is in the same buffer. */
public final class MappedCounter {
    private static final VarHandle WORD = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final int LOCK_OFFSET = 0, COUNT_OFFSET = 64;
    private static final int FREE = 0, HELD = 1;

    private final ByteBuffer memory = ByteBuffer.allocateDirect(256).alignedSlice(8);

    private void lock() {
        while ((int) WORD.getAndSetAcquire(memory, LOCK_OFFSET, HELD) == HELD) { // weaken: getAndSetAcquire => getAndSetRelease
            awaitFree();
        }
    }

    private void awaitFree() {
        while ((int) WORD.getOpaque(memory, LOCK_OFFSET) == HELD) { // weaken: getOpaque => get
            Thread.onSpinWait();
        }
    }

    private boolean tryLock() {
        return (int) WORD.compareAndExchangeAcquire(memory, LOCK_OFFSET, FREE, HELD) == FREE; // weaken: compareAndExchangeAcquire => compareAndExchangeRelease
    }

    private int incrementAndUnlock() {
        int count = memory.getInt(COUNT_OFFSET) + 1;
        memory.putInt(COUNT_OFFSET, count);
        WORD.setRelease(memory, LOCK_OFFSET, FREE); // weaken: setRelease => setOpaque
        return count;
    }

    public int increment() {
        lock();
        return incrementAndUnlock();
    }

    /** Returns 0 if the lock is busy. */
    public int tryIncrement() {
        return tryLock() ? incrementAndUnlock() : 0;
    }
}
