package userspace_rcu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReference;

/** Read-copy-update with a counter for each reader, odd inside a read section. There is one updater, which recycles. */
public final class RcuRoute {
    private static final class Route {
        int gateway;
        int metric;
    }

    private static final VarHandle COUNTER = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int STRIDE = 16;

    private final AtomicReference<Route> current = new AtomicReference<>(new Route());
    private final long[] counters;
    private Route spare = new Route();

    public RcuRoute(int readers) {
        counters = new long[readers * STRIDE];
    }

    private void bump(int reader) {
        int slot = reader * STRIDE;
        COUNTER.setOpaque(counters, slot, (long) COUNTER.getOpaque(counters, slot) + 1);
    }

    public int cost(int reader) {
        bump(reader);
        VarHandle.fullFence(); // weaken: VarHandle.fullFence(); =>

        Route route = current.getAcquire(); // weaken: getAcquire => getOpaque
        int cost = route.gateway - route.metric;

        VarHandle.releaseFence(); // weaken: VarHandle.releaseFence(); =>
        bump(reader);
        return cost;
    }

    public void update(int gateway, int metric) {
        Route fresh = spare;
        fresh.gateway = gateway;
        fresh.metric = metric;
        Route old = current.getPlain();
        current.setRelease(fresh); // weaken: setRelease => setOpaque
        awaitGracePeriod();
        old.gateway = -1;
        spare = old;
    }

    private void awaitGracePeriod() {
        VarHandle.fullFence(); // weaken: VarHandle.fullFence(); =>
        for (int slot = 0; slot < counters.length; slot += STRIDE) {
            long seen = (long) COUNTER.getOpaque(counters, slot);
            while ((seen & 1) != 0 && (long) COUNTER.getOpaque(counters, slot) == seen) {
                Thread.onSpinWait();
            }
        }
        VarHandle.acquireFence();
    }
}
