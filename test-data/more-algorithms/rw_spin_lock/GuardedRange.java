package rw_spin_lock;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A range under a reader-writer spin lock. The state counts readers, or is -1 for a writer. */
public final class GuardedRange {
    private static final class RwLock {
        private static final int WRITER = -1;
        private static final VarHandle STATE =
                ConstantBootstraps.fieldVarHandle(MethodHandles.lookup(), "state", VarHandle.class, RwLock.class, int.class);

        private int state;

        void lockShared() {
            for (;;) {
                int readers = (int) STATE.getOpaque(this);
                if (readers != WRITER && STATE.weakCompareAndSetAcquire(this, readers, readers + 1)) { // weaken: weakCompareAndSetAcquire => weakCompareAndSetPlain
                    return;
                }
                Thread.onSpinWait();
            }
        }

        void unlockShared() {
            STATE.getAndAddRelease(this, -1); // weaken: getAndAddRelease => getAndAddAcquire
        }

        void lockExclusive() {
            while (!STATE.weakCompareAndSetAcquire(this, 0, WRITER)) { // weaken: weakCompareAndSetAcquire => weakCompareAndSetPlain
                Thread.onSpinWait();
            }
        }

        void unlockExclusive() {
            STATE.setRelease(this, 0); // weaken: setRelease => setOpaque
        }
    }

    private final RwLock lock = new RwLock();
    private int low;
    private int high = 10;

    public void shift(int by) {
        lock.lockExclusive();
        try {
            low += by;
            high += by;
        } finally {
            lock.unlockExclusive();
        }
    }

    public int width() {
        lock.lockShared();
        try {
            return high - low;
        } finally {
            lock.unlockShared();
        }
    }
}
