package clean.kiln_schedule;

// Correct: the private helper's plain loads are only reached with the lock held, and every store holds that lock.
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;

public class KilnSchedule {
    static final class Firing { int degrees; }
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicReference<Firing> plan = new AtomicReference<>();

    private int plannedDegrees() {
        return plan.getPlain() == null ? 0 : plan.getPlain().degrees;
    }

    void raise(int by) {
        lock.lock();
        try {
            Firing f = new Firing();
            f.degrees = plannedDegrees() + by;
            plan.setRelease(f);
        } finally {
            lock.unlock();
        }
    }

    int display() {
        Firing f = plan.getAcquire();
        return f == null ? 0 : f.degrees;
    }

    public static void main(String[] args) throws InterruptedException {
        KilnSchedule o = new KilnSchedule();
        Thread other = new Thread(() -> o.raise(50));
        other.start();
        o.display();
        other.join();
    }
}
