package bug.updater_wrong_type;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;

public class Odometer {
    static final AtomicLongFieldUpdater<Odometer> METRES =
            AtomicLongFieldUpdater.newUpdater(Odometer.class, "metres");
    static final AtomicLongFieldUpdater<Odometer> SERVICING =
            AtomicLongFieldUpdater.newUpdater(Odometer.class, "servicing"); // expect: HandleMisuse: 'servicing' has type int, not long

    volatile long metres;
    volatile int servicing;

    public void travel(long distance) {
        METRES.addAndGet(this, distance);
    }

    public boolean beginService() {
        return SERVICING.compareAndSet(this, 0, 1);
    }

    public void endService() {
        servicing = 0;
    }
}
