package clean.crane_hook;

// Correct: the writer fences after making the version odd and releases the even one; the reader fences before re-reading it.
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

public class CraneHook {
    private final AtomicLong version = new AtomicLong();
    private final AtomicInteger east = new AtomicInteger();
    private final AtomicInteger north = new AtomicInteger();

    synchronized void move(int e, int n) {
        long v = version.getPlain();
        version.setOpaque(v + 1);
        VarHandle.releaseFence();
        east.setOpaque(e);
        north.setOpaque(n);
        version.setRelease(v + 2);
    }

    int reach() {
        for (;;) {
            long before = version.getAcquire();
            int e = east.getOpaque();
            int n = north.getOpaque();
            VarHandle.acquireFence();
            if ((before & 1) == 0 && version.getOpaque() == before) return e + n;
            Thread.onSpinWait();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        CraneHook o = new CraneHook();
        Thread other = new Thread(() -> o.move(3, 4));
        other.start();
        o.reach();
        other.join();
    }
}
