package fixed.updater_wrong_type;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;

public class Odometer {
    static final AtomicLongFieldUpdater<Odometer> METRES =
            AtomicLongFieldUpdater.newUpdater(Odometer.class, "metres");
    static final AtomicIntegerFieldUpdater<Odometer> SERVICING =
            AtomicIntegerFieldUpdater.newUpdater(Odometer.class, "servicing");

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
