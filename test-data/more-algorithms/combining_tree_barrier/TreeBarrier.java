package combining_tree_barrier;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A static tree barrier: maxima combine on the way up, and the result is handed down. */
public final class TreeBarrier {
    private static final class Seat {
        final AtomicInteger arrived = new AtomicInteger();
        final AtomicInteger dismissed = new AtomicInteger();
        int round;
        long subtreeMax;
        long overallMax;
    }

    private final List<Seat> seats;

    public TreeBarrier(int parties) {
        List<Seat> all = new ArrayList<>();
        for (int i = 0; i < parties; i++) all.add(new Seat());
        seats = List.copyOf(all);
    }

    private List<Seat> childrenOf(int party) {
        int size = seats.size();
        return seats.subList(Math.min(2 * party + 1, size), Math.min(2 * party + 3, size));
    }

    public long max(int party, long value) {
        Seat me = seats.get(party);
        int round = ++me.round;
        long max = value;
        for (Seat child : childrenOf(party)) {
            while (child.arrived.getAcquire() != round) { // weaken: getAcquire => getOpaque
                Thread.onSpinWait();
            }
            max = Math.max(max, child.subtreeMax);
        }
        if (party != 0) {
            me.subtreeMax = max;
            me.arrived.lazySet(round); // weaken: lazySet => setOpaque
            max = awaitDismissal(me, round);
        }
        dismissChildren(party, round, max);
        return max;
    }

    private static long awaitDismissal(Seat me, int round) {
        while (me.dismissed.getOpaque() != round) { // weaken: getOpaque => getPlain
            Thread.onSpinWait();
        }
        VarHandle.acquireFence(); // weaken: VarHandle.acquireFence(); =>
        return me.overallMax;
    }

    private void dismissChildren(int party, int round, long max) {
        List<Seat> children = childrenOf(party);
        for (Seat child : children) {
            child.overallMax = max;
        }
        VarHandle.releaseFence(); // weaken: VarHandle.releaseFence(); =>
        for (Seat child : children) {
            child.dismissed.setOpaque(round);
        }
    }
}
