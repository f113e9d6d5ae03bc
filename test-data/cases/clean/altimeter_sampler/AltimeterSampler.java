package clean.altimeter_sampler;

// Correct: the second load only validates the first; the value that is checked and returned is one local.
import java.util.concurrent.atomic.AtomicInteger;

public class AltimeterSampler {
    private final AtomicInteger feet = new AtomicInteger(-1);

    void sense(int value) { feet.setOpaque(value); }

    int steadyReading() {
        for (int tries = 0; tries < 100; tries++) {
            int first = feet.getOpaque();
            if (first < 0) return 0;
            if (feet.getOpaque() == first) return first;
        }
        return 0;
    }

    public static void main(String[] args) throws InterruptedException {
        AltimeterSampler o = new AltimeterSampler();
        Thread other = new Thread(() -> o.sense(1200));
        other.start();
        o.steadyReading();
        other.join();
    }
}
