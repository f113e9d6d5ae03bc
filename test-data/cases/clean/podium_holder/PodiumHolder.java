package clean.podium_holder;

// Correct: the relaxed load is used only for an identity comparison, so no field of its target is read.
import java.util.concurrent.atomic.AtomicReference;

public class PodiumHolder {
    static final class Speaker { int minutes; }
    private final AtomicReference<Speaker> current = new AtomicReference<>();

    Speaker invite(int minutes) {
        Speaker s = new Speaker();
        s.minutes = minutes;
        current.setRelease(s);
        return s;
    }

    boolean isSpeaking(Speaker s) { return current.getOpaque() == s; }

    int allotted() {
        Speaker s = current.getAcquire();
        return s == null ? 0 : s.minutes;
    }

    public static void main(String[] args) throws InterruptedException {
        PodiumHolder o = new PodiumHolder();
        Thread other = new Thread(() -> o.isSpeaking(o.invite(5)));
        other.start();
        o.allotted();
        other.join();
    }
}
