package parking_promise;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/** A promise that any thread may complete, and that one thread may wait for. */
public final class Promise<T> {
    private static final int OPEN = 0, CLAIMED = 1, DONE = 2;

    @SuppressWarnings("rawtypes")
    private static final AtomicReferenceFieldUpdater<Promise, Thread> WAITER =
            AtomicReferenceFieldUpdater.newUpdater(Promise.class, Thread.class, "waiter");

    private final AtomicInteger state = new AtomicInteger(OPEN);
    private volatile Thread waiter;
    private T value;

    public boolean complete(T result) {
        while (!state.weakCompareAndSetPlain(OPEN, CLAIMED)) {
            if (state.getOpaque() != OPEN) return false;
        }
        value = result;
        state.set(DONE); // weaken: state.set => state.lazySet
        Thread sleeping = waiter;
        if (sleeping != null) {
            LockSupport.unpark(sleeping);
        }
        return true;
    }

    public T getNow(T fallback) {
        return state.getAcquire() == DONE ? value : fallback; // weaken: getAcquire => getOpaque
    }

    public T join() {
        WAITER.set(this, Thread.currentThread()); // weaken: WAITER.set => WAITER.lazySet
        while (state.get() != DONE) {
            LockSupport.park(this);
        }
        return value;
    }
}
