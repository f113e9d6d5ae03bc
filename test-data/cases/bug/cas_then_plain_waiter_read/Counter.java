package bug.cas_then_plain_waiter_read;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

public final class Counter {
    static final class Ticket {
        volatile Object meal;
        Thread diner;

        Object swap(Object expected, Object value) {
            return MEAL.compareAndExchange(this, expected, value);
        }

        Object collect() {
            Object m;
            for (int spins = 64; (m = meal) == null; ) {
                if (spins > 0) {
                    spins--;
                    Thread.onSpinWait();
                } else if (spins == 0) {
                    spins = -1;
                    diner = Thread.currentThread();
                    VarHandle.fullFence();
                } else {
                    LockSupport.park(this);
                }
            }
            return m;
        }
    }

    static boolean serve(Ticket t, Object meal) {
        if (t.swap(null, meal) == null) {
            Thread d = t.diner; // expect: MissingStoreLoadFence: 'diner' may be read before the store to 'meal'
            LockSupport.unpark(d);
            return true;
        }
        return false;
    }

    private static final VarHandle MEAL;
    static {
        try {
            MethodHandles.Lookup l = MethodHandles.lookup();
            MEAL = l.findVarHandle(Ticket.class, "meal", Object.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
