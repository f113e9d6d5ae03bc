package slot_exchanger;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** A one-slot exchanger after Scherer, Lea and Scott: the first to come leaves an offer, and the second answers it. */
public final class Rendezvous<T> {
    private static final class Offer<T> extends AtomicBoolean {
        private static final long serialVersionUID = 1L;

        T given;
        T received;
    }

    private final AtomicReference<Offer<T>> slot = new AtomicReference<>();

    public T exchange(T item) {
        Offer<T> mine = new Offer<>();
        mine.given = item;
        for (;; Thread.onSpinWait()) {
            Offer<T> waiting = slot.getOpaque();
            if (waiting != null) {
                if (slot.weakCompareAndSetAcquire(waiting, null)) { // weaken: weakCompareAndSetAcquire => weakCompareAndSetPlain
                    return answer(waiting, item);
                }
            } else if (slot.weakCompareAndSetRelease(null, mine)) { // weaken: weakCompareAndSetRelease => weakCompareAndSetPlain
                return awaitAnswer(mine);
            }
        }
    }

    private T answer(Offer<T> offer, T item) {
        T theirs = offer.given;
        offer.received = item;
        offer.setRelease(true); // weaken: setRelease => setOpaque
        return theirs;
    }

    private T awaitAnswer(Offer<T> offer) {
        while (!offer.getAcquire()) { // weaken: getAcquire => getOpaque
            Thread.yield();
        }
        return offer.received;
    }
}
