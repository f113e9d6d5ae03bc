package fixed.ring_opaque_counter;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Consumer;

abstract class TrayCounters {
    static final VarHandle TAKEN, GIVEN;
    static {
        try {
            TAKEN = MethodHandles.lookup().findVarHandle(TrayCounters.class, "taken", long.class);
            GIVEN = MethodHandles.lookup().findVarHandle(TrayCounters.class, "given", long.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    volatile long taken;
    volatile long given;

    void storeTaken(long n) { TAKEN.setRelease(this, n); }
    long loadGiven() { return (long) GIVEN.getOpaque(this); }
    boolean bumpGiven(long from) { return GIVEN.weakCompareAndSet(this, from, from + 1); }
}

public final class ClickTray extends TrayCounters {
    enum Outcome { KEPT, NO_ROOM, CONTENDED }

    static final VarHandle CELL = MethodHandles.arrayElementVarHandle(String[].class);
    final String[] cells = new String[32];

    public Outcome drop(String click) {
        long low = taken;
        long high = loadGiven();
        if (high - low >= cells.length) {
            return Outcome.NO_ROOM;
        }
        if (!bumpGiven(high)) {
            return Outcome.CONTENDED;
        }
        CELL.setRelease(cells, (int) (high % cells.length), click);
        return Outcome.KEPT;
    }

    public void sweep(Consumer<String> sink) {
        long low = taken;
        for (long high = loadGiven(); low < high; low++) {
            int at = (int) (low % cells.length);
            String click = (String) CELL.getAcquire(cells, at);
            if (click == null) {
                break;
            }
            CELL.setRelease(cells, at, (String) null);
            sink.accept(click);
        }
        storeTaken(low);
    }
}
