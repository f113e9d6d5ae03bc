package fixed.weak_cas_failure_throws;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class Relay {
    static final class Leg {
        Leg after;
    }

    public static Leg reroute(Leg from, Leg current, Leg detour) {
        while (!AFTER.weakCompareAndSet(from, current, detour)) {
            if (AFTER.getVolatile(from) != current) {
                throw new IllegalStateException("route was changed");
            }
        }
        return current;
    }

    public static void main(String[] args) {
        Leg start = new Leg();
        start.after = new Leg();
        reroute(start, start.after, new Leg());
    }

    private static final VarHandle AFTER;
    static {
        try {
            MethodHandles.Lookup l = MethodHandles.lookup();
            AFTER = l.findVarHandle(Leg.class, "after", Leg.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
