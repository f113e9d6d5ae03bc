package clean.tip_jar;

// Correct: the weak CAS is only a fast path; any failure, spurious or not, falls back to a strong atomic update.
import java.util.concurrent.atomic.AtomicInteger;

public class TipJar {
    private final AtomicInteger cents = new AtomicInteger();

    void tip(int amount) {
        int seen = cents.getOpaque();
        if (!cents.weakCompareAndSetVolatile(seen, seen + amount)) {
            tipContended(amount);
        }
    }

    private void tipContended(int amount) { cents.getAndAdd(amount); }

    public static void main(String[] args) throws InterruptedException {
        TipJar o = new TipJar();
        Thread other = new Thread(() -> o.tip(50));
        other.start();
        o.tip(20);
        other.join();
    }
}
