package fixed.torn_long_index;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class Chute {
    private static final VarHandle BIN = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final VarHandle DROPPED, CAUGHT;
    static {
        try {
            DROPPED = MethodHandles.lookup().findVarHandle(Chute.class, "dropped", long.class);
            CAUGHT = MethodHandles.lookup().findVarHandle(Chute.class, "caught", long.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private final Object[] bins = new Object[64];
    private long dropped;
    private long caught;

    public boolean drop(Object sack) {
        int at = (int) (dropped & 63);
        if (BIN.getVolatile(bins, at) != null) {
            return false;
        }
        DROPPED.setRelease(this, dropped + 1);
        BIN.setRelease(bins, at, sack);
        return true;
    }

    public Object catchOne() {
        int at = (int) (caught & 63);
        Object sack = BIN.getVolatile(bins, at);
        if (sack != null) {
            CAUGHT.setRelease(this, caught + 1);
            BIN.setRelease(bins, at, (Object) null);
        }
        return sack;
    }

    public long backlogEstimate() {
        long out = (long) CAUGHT.getVolatile(this);
        return (long) DROPPED.getVolatile(this) - out;
    }
}
