package bug.state_before_value;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

public class Locker<P> {
    static final int VACANT = 0, FILLED = 1, COLLECTED = 2, SEALED = 3;

    @SuppressWarnings("rawtypes")
    static final AtomicIntegerFieldUpdater<Locker> PHASE =
            AtomicIntegerFieldUpdater.newUpdater(Locker.class, "phase");

    private final Runnable notice;
    protected P parcel;
    volatile int phase;

    public Locker(Runnable notice) { this.notice = notice; }

    public final boolean deposit(P item) {
        if (phase == VACANT && PHASE.compareAndSet(this, VACANT, FILLED)) {
            place(item); // expect-pedantic: WriteAfterPublish: 'parcel' is first written after
            notice.run();
            return true;
        }
        return false;
    }

    public void place(P item) {
        parcel = item;
    }

    public final P collect() {
        if (!PHASE.compareAndSet(this, FILLED, COLLECTED)) {
            return null;
        }
        P item = parcel;
        parcel = null;
        return item;
    }

    public void seal() {
        PHASE.compareAndSet(this, VACANT, SEALED);
    }
}
