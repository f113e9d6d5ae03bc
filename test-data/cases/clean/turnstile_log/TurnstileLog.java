package clean.turnstile_log;

// Correct: every relaxed access to the log sits between an acquiring CAS and a releasing store of the same lock word.
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

public class TurnstileLog {
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicReference<StringBuilder> log = new AtomicReference<>();

    void pass(String who) {
        while (busy.getOpaque() != 0 || !busy.weakCompareAndSetAcquire(0, 1)) Thread.onSpinWait();
        try {
            if (log.getPlain() == null) log.setPlain(new StringBuilder());
            log.getPlain().append(who);
        } finally {
            busy.setRelease(0);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        TurnstileLog o = new TurnstileLog();
        Thread other = new Thread(() -> o.pass("ann"));
        other.start();
        o.pass("bo");
        other.join();
    }
}
