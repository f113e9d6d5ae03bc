package fixed.publish_then_scan;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;

final class Position {
    private final AtomicLong value = new AtomicLong(-1);

    long get() { return value.get(); }
    void set(long v) { value.lazySet(v); }
    void setFully(long v) { value.set(v); }
}

public final class Conveyor {
    private static final int TRAYS = 128;
    private static final AtomicReferenceFieldUpdater<Conveyor, Position[]> PICKERS =
            AtomicReferenceFieldUpdater.newUpdater(Conveyor.class, Position[].class, "pickers");

    private volatile Position[] pickers = new Position[0];
    private final Position loaded = new Position();
    private long reserved = -1;
    private long knownFree = -1;

    public long reserve() {
        long reused = reserved + 1 - TRAYS;
        if (reused > knownFree) {
            loaded.setFully(reserved);
            while (reused > (knownFree = slowest(pickers, reserved))) {
                LockSupport.parkNanos(1);
            }
        }
        return ++reserved;
    }

    public void dispatch(long tray) {
        loaded.set(tray);
    }

    public void attach(Position picker) {
        Position[] before, after;
        do {
            before = pickers;
            after = Arrays.copyOf(before, before.length + 1);
            after[before.length] = picker;
            picker.set(loaded.get());
        } while (!PICKERS.compareAndSet(this, before, after));
        picker.set(loaded.get());
    }

    private static long slowest(Position[] all, long least) {
        for (Position p : all) {
            least = Math.min(least, p.get());
        }
        return least;
    }
}
