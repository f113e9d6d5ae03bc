package left_right;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Ramalhete and Correia's Left-Right: readers never wait, and the writer changes each of two copies in turn. */
public final class LeftRightLedger {
    private static final class Book {
        long debit;
        long credit;

        void post(long amount) {
            debit += amount;
            credit += amount;
        }
    }

    private static final VarHandle READERS = MethodHandles.arrayElementVarHandle(int[].class);

    private final Book left = new Book();
    private final Book right = new Book();
    private final AtomicReference<Book> front = new AtomicReference<>(left);
    private final AtomicInteger version = new AtomicInteger();
    private final int[] readers = new int[2];

    public long imbalance() {
        int indicator = version.getOpaque();
        READERS.getAndAdd(readers, indicator, 1); // weaken: getAndAdd => getAndAddAcquire
        try {
            Book book = front.get();
            return book.debit - book.credit;
        } finally {
            READERS.getAndAddRelease(readers, indicator, -1); // weaken: getAndAddRelease => getAndAddAcquire
        }
    }

    public synchronized void post(long amount) {
        Book visible = front.getPlain();
        Book hidden = visible == left ? right : left;
        hidden.post(amount);
        front.setRelease(hidden); // weaken: setRelease => setOpaque
        toggleVersion();
        visible.post(amount);
    }

    private void toggleVersion() {
        VarHandle.fullFence(); // weaken: VarHandle.fullFence(); =>
        int previous = version.getPlain();
        awaitEmpty(previous ^ 1);
        version.setOpaque(previous ^ 1);
        awaitEmpty(previous);
    }

    private void awaitEmpty(int indicator) {
        while ((int) READERS.getAcquire(readers, indicator) != 0) { // weaken: getAcquire => getOpaque
            Thread.onSpinWait();
        }
    }
}
