package bug.null_check_then_call;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

final class Lawn {
    private final ReentrantLock valve = new ReentrantLock();
    private final Sprinkler sprinkler;

    Lawn(ScheduledExecutorService timer) { sprinkler = new Sprinkler(timer); }

    void rain() {
        valve.lock();
        try { sprinkler.disarm(); } finally { valve.unlock(); }
    }

    void drySpell(Runnable water) {
        if (!sprinkler.isArmed() && valve.tryLock()) {
            try { sprinkler.arm(water, 30); } finally { valve.unlock(); }
        }
    }
}

public final class Sprinkler {
    final ScheduledExecutorService timer;
    Future<?> pending;

    Sprinkler(ScheduledExecutorService timer) { this.timer = timer; }

    public void arm(Runnable water, long minutes) {
        disarm();
        pending = timer.schedule(water, minutes, TimeUnit.MINUTES);
    }

    public void disarm() {
        if (pending != null) {
            pending.cancel(false); // expect-pedantic: DoubleRelaxedLoad: may undo the test
            pending = null;
        }
    }

    public boolean isArmed() {
        return pending != null && !pending.isDone(); // expect-pedantic: DoubleRelaxedLoad: may undo the test
    }
}
