package clean.rain_gauge;

// Correct: the plain load is only a first guess for the CAS; a stale value fails and the retry uses the witness.
import java.util.concurrent.atomic.AtomicInteger;

public class RainGauge {
    private final AtomicInteger drops = new AtomicInteger();

    int addCapped(int n, int cap) {
        int guess = drops.getPlain();
        for (;;) {
            int next = Math.min(cap, guess + n);
            int witness = drops.compareAndExchange(guess, next);
            if (witness == guess) return next;
            guess = witness;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        RainGauge o = new RainGauge();
        Thread other = new Thread(() -> o.addCapped(2, 10));
        other.start();
        o.addCapped(3, 10);
        other.join();
    }
}
