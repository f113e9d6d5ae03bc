package peterson_lock;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Hands out serial numbers to threads 0 and 1 under Peterson's lock, in the form that swaps the victim. */
public final class PetersonSequence {
    private final AtomicIntegerArray interested = new AtomicIntegerArray(2);
    private final AtomicInteger victim = new AtomicInteger();
    private int serial;

    private boolean isInterested(int id) {
        return interested.getAcquire(id) != 0; // weaken: getAcquire => getOpaque
    }

    private boolean mustYield(int id) {
        return victim.getAcquire() == id; // weaken: getAcquire => getOpaque
    }

    private void lock(int id) {
        interested.setOpaque(id, 1);
        victim.getAndSet(id); // weaken: getAndSet => lazySet
        while (isInterested(1 - id) && mustYield(id)) {
            Thread.onSpinWait();
        }
    }

    private void unlock(int id) {
        interested.lazySet(id, 0); // weaken: lazySet => setOpaque
    }

    public int next(int id) {
        lock(id);
        int mine = ++serial;
        unlock(id);
        return mine;
    }
}
