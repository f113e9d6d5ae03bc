package clean.oven_timer;

// Correct: the plain flag is tested and set under one lock, and await() releases and retakes that lock each round.
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

public class OvenTimer {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition rang = lock.newCondition();
    private boolean baked;

    void waitForBread() {
        lock.lock();
        try {
            while (!baked) rang.awaitUninterruptibly();
        } finally {
            lock.unlock();
        }
    }

    void ring() {
        lock.lock();
        try {
            baked = true;
            rang.signalAll();
        } finally {
            lock.unlock();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        OvenTimer o = new OvenTimer();
        Thread other = new Thread(() -> o.waitForBread());
        other.start();
        o.ring();
        other.join();
    }
}
