package clean.step_counter;

// Correct: the weak CAS is returned by a wrapper whose only caller reloads and retries; the counter guards no other data.
import java.util.concurrent.atomic.AtomicLong;

public class StepCounter {
    private final AtomicLong steps = new AtomicLong();

    private boolean tryMove(long from, long to) {
        return steps.weakCompareAndSetPlain(from, to);
    }

    void walk(int n) {
        long s;
        do {
            s = steps.getOpaque();
        } while (!tryMove(s, s + n));
    }

    long approximateTotal() { return steps.getOpaque(); }

    public static void main(String[] args) throws InterruptedException {
        StepCounter o = new StepCounter();
        Thread other = new Thread(() -> o.walk(10));
        other.start();
        o.walk(5);
        o.approximateTotal();
        other.join();
    }
}
