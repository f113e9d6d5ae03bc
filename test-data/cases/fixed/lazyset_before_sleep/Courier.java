package fixed.lazyset_before_sleep;

import java.io.IOException;
import java.nio.channels.Selector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

abstract class Depot {
    private final Queue<Runnable> parcels = new ConcurrentLinkedQueue<>();

    public final void post(Runnable parcel) {
        parcels.add(parcel);
        ring();
    }

    final boolean anyParcels() { return !parcels.isEmpty(); }

    final void deliverAll() {
        for (Runnable p; (p = parcels.poll()) != null; ) {
            p.run();
        }
    }

    abstract void ring();
}

public final class Courier extends Depot {
    private final AtomicInteger alert = new AtomicInteger(1);
    private final Selector doorbell;

    Courier(Selector doorbell) { this.doorbell = doorbell; }

    @Override
    void ring() {
        if (alert.getAndSet(1) == 0) {
            doorbell.wakeup();
        }
    }

    void work() throws IOException {
        while (doorbell.isOpen()) {
            alert.set(0);
            try {
                if (!anyParcels()) {
                    doorbell.select();
                }
            } finally {
                if (alert.get() == 0) {
                    alert.getAndSet(1);
                }
            }
            deliverAll();
        }
    }
}
