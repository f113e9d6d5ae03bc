package the_deque;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Cilk's THE protocol. The owner pushes and pops at the tail, and locks only when it may have met a thief. */
public final class TheDeque {
    private static final AtomicIntegerFieldUpdater<TheDeque> HEAD = AtomicIntegerFieldUpdater.newUpdater(TheDeque.class, "head");

    private final Lock lock = new ReentrantLock();
    private final AtomicInteger tail = new AtomicInteger();
    private final Runnable[] frames;
    private volatile int head;

    public TheDeque(int capacity) {
        frames = new Runnable[capacity];
    }

    public void push(Runnable frame) {
        int t = tail.getPlain();
        frames[t] = frame;
        tail.setRelease(t + 1); // weaken: setRelease => setOpaque
    }

    public Runnable pop() {
        int t = tail.getPlain() - 1;
        tail.set(t); // weaken: tail.set => tail.setRelease
        if (head > t) {
            lock.lock();
            try {
                if (head > t) {
                    tail.setRelease(t + 1);
                    return null;
                }
            } finally {
                lock.unlock();
            }
        }
        return frames[t];
    }

    public Runnable steal() {
        lock.lock();
        try {
            int h = head;
            HEAD.set(this, h + 1); // weaken: HEAD.set => HEAD.lazySet
            if (h + 1 > tail.get()) {
                HEAD.lazySet(this, h);
                return null;
            }
            return frames[h];
        } finally {
            lock.unlock();
        }
    }
}
