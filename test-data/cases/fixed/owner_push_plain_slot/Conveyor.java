package fixed.owner_push_plain_slot;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class Conveyor {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Runnable[].class);

    private final Runnable[] belt = new Runnable[256];
    private volatile int out;
    private volatile int in;

    boolean load(Runnable item) {
        int i = in;
        if (i - out >= belt.length - 1) return false;
        SLOT.setRelease(belt, i & 255, item);
        in = i + 1;
        return true;
    }

    boolean runOne() {
        int o = out;
        if (o - in >= 0) return false;
        Runnable item = (Runnable) SLOT.getVolatile(belt, o & 255);
        if (item == null || o != out || !SLOT.compareAndSet(belt, o & 255, item, (Runnable) null))
            return false;
        out = o + 1;
        item.run();
        return true;
    }
}
