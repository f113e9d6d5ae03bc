package fixed.pool_reaper_setting;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

public final class IdlePool {
    private final ReentrantLock lock = new ReentrantLock();
    private final Deque<String> idle = new ArrayDeque<>();
    private int maxIdle = 8;

    public void startReaper(ScheduledExecutorService scheduler) {
        scheduler.scheduleAtFixedRate(this::reap, 30, 30, TimeUnit.SECONDS);
    }

    public void setMaxIdle(int maxIdle) {
        lock.lock();
        try {
            this.maxIdle = maxIdle;
        } finally {
            lock.unlock();
        }
    }

    public void release(String connection) {
        lock.lock();
        try {
            idle.addFirst(connection);
        } finally {
            lock.unlock();
        }
    }

    private void reap() {
        lock.lock();
        try {
            int keep = maxIdle;
            while (idle.size() > keep) {
                idle.removeLast();
            }
        } finally {
            lock.unlock();
        }
    }
}
