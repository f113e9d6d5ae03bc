package fixed.deque_last_item_reread;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class JobStack {
    private final Runnable[] jobs = new Runnable[1024];
    private volatile long end;
    private long front;

    private long front() { return (long) FRONT.getVolatile(this); }

    public boolean add(Runnable job) {
        long e = end;
        if (e - (long) FRONT.getVolatile(this) >= jobs.length - 1) return false;
        jobs[(int) (e & 1023)] = job;
        end = e + 1;
        return true;
    }

    public Runnable takeOwn() {
        long e = end - 1;
        end = e;
        VarHandle.fullFence();
        Runnable job = jobs[(int) (e & 1023)];
        long f = front();
        if (e - f > 0) {
            return job;
        }
        return contest(e, f) ? job : null;
    }

    private boolean contest(long e, long f) {
        boolean won = e == f && FRONT.compareAndSet(this, f, f + 1);
        end = e + 1;
        return won;
    }

    public Runnable takeOther() {
        long f = (long) FRONT.getVolatile(this);
        if (end - f <= 0) return null;
        Runnable job = jobs[(int) (f & 1023)];
        return FRONT.compareAndSet(this, f, f + 1) ? job : null;
    }

    private static final VarHandle FRONT;
    static {
        try {
            MethodHandles.Lookup l = MethodHandles.lookup();
            FRONT = l.findVarHandle(JobStack.class, "front", long.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
