package fixed.null_check_then_call;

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
    volatile Future<?> pending;

    Sprinkler(ScheduledExecutorService timer) { this.timer = timer; }

    public void arm(Runnable water, long minutes) {
        disarm();
        pending = timer.schedule(water, minutes, TimeUnit.MINUTES);
    }

    public void disarm() {
        Future<?> p = pending;
        if (p != null) {
            p.cancel(false);
            pending = null;
        }
    }

    public boolean isArmed() {
        Future<?> p = pending;
        return p != null && !p.isDone();
    }
}
