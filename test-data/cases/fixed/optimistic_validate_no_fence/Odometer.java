package fixed.optimistic_validate_no_fence;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class Odometer {
    private volatile long edition = 2;

    public long beginWrite() {
        for (;;) {
            long e = edition;
            if ((e & 1) == 0 && EDITION.compareAndSet(this, e, e + 1)) {
                VarHandle.storeStoreFence();
                return e + 1;
            }
            Thread.onSpinWait();
        }
    }

    public void endWrite(long ticket) {
        edition = ticket + 1;
    }

    public long beginPeek() {
        long e = edition;
        return (e & 1) == 0 ? e : 0L;
    }

    public boolean stillValid(long ticket) {
        VarHandle.acquireFence();
        return ticket == edition;
    }

    private static final VarHandle EDITION;
    static {
        try {
            MethodHandles.Lookup l = MethodHandles.lookup();
            EDITION = l.findVarHandle(Odometer.class, "edition", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
