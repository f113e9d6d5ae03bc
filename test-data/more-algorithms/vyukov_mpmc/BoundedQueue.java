package vyukov_mpmc;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

abstract class QueueCells {
    final int mask;
    final Object[] items;
    private final AtomicLongArray turns;

    QueueCells(int capacity) {
        if (capacity < 2 || Integer.bitCount(capacity) != 1) throw new IllegalArgumentException("capacity");
        mask = capacity - 1;
        items = new Object[capacity];
        long[] initial = new long[capacity];
        for (int i = 0; i < capacity; i++) initial[i] = i;
        turns = new AtomicLongArray(initial);
    }

    final AtomicLongArray turns() {
        return turns;
    }
}

abstract class QueueProducerSide extends QueueCells {
    long p0, p1, p2, p3, p4, p5, p6;
    final AtomicLong enqueuePosition = new AtomicLong();

    QueueProducerSide(int capacity) {
        super(capacity);
    }
}

abstract class QueueConsumerSide extends QueueProducerSide {
    long q0, q1, q2, q3, q4, q5, q6;
    final AtomicLong dequeuePosition = new AtomicLong();

    QueueConsumerSide(int capacity) {
        super(capacity);
    }
}

/** Vyukov's bounded queue for many producers and consumers. */
public final class BoundedQueue<E> extends QueueConsumerSide {
    public BoundedQueue(int capacity) {
        super(capacity);
    }

    public boolean offer(E item) {
        while (true) {
            long position = enqueuePosition.getOpaque();
            int cell = (int) position & mask;
            long lag = turns().getAcquire(cell) - position; // weaken: getAcquire => getOpaque
            if (lag < 0) return false;
            if (lag == 0 && enqueuePosition.weakCompareAndSetPlain(position, position + 1)) {
                items[cell] = item;
                turns().setRelease(cell, position + 1); // weaken: setRelease => setOpaque
                return true;
            }
        }
    }

    @SuppressWarnings("unchecked")
    public E poll() {
        while (true) {
            long position = dequeuePosition.getOpaque();
            int cell = (int) position & mask;
            long lag = turns().getAcquire(cell) - (position + 1); // weaken: getAcquire => getOpaque
            if (lag < 0) return null;
            if (lag == 0 && dequeuePosition.weakCompareAndSetPlain(position, position + 1)) {
                E item = (E) items[cell];
                items[cell] = null;
                turns().setRelease(cell, position + mask + 1); // weaken: setRelease => setOpaque
                return item;
            }
        }
    }
}
