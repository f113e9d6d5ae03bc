package clean.narrow_bridge;

// Correct: each side puts a full fence between announcing itself and looking at the other, so at most one crosses.
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicBoolean;

public class NarrowBridge {
    private final AtomicBoolean eastbound = new AtomicBoolean();
    private final AtomicBoolean westbound = new AtomicBoolean();

    boolean eastMayCross() {
        eastbound.setRelease(true);
        VarHandle.fullFence();
        return !westbound.getAcquire();
    }

    boolean westMayCross() {
        westbound.setRelease(true);
        VarHandle.fullFence();
        return !eastbound.getAcquire();
    }

    public static void main(String[] args) throws InterruptedException {
        NarrowBridge o = new NarrowBridge();
        Thread other = new Thread(() -> o.eastMayCross());
        other.start();
        o.westMayCross();
        other.join();
    }
}
