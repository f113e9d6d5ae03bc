package clean.coat_check;

// Correct: the discarded weak CAS only advances a search hint; pegs are claimed by a strong CAS and the scan covers them all.
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

public class CoatCheck {
    private final AtomicIntegerArray pegs = new AtomicIntegerArray(16);
    private final AtomicInteger hint = new AtomicInteger();

    int hang() {
        int start = hint.getOpaque();
        for (int k = 0; k < pegs.length(); k++) {
            int i = (start + k) % pegs.length();
            if (pegs.compareAndSet(i, 0, 1)) {
                hint.weakCompareAndSetPlain(start, (i + 1) % pegs.length());
                return i;
            }
        }
        return -1;
    }

    public static void main(String[] args) throws InterruptedException {
        CoatCheck o = new CoatCheck();
        Thread other = new Thread(() -> o.hang());
        other.start();
        o.hang();
        other.join();
    }
}
