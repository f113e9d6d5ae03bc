package clean.buoy_report;

// Correct: an acquire fence stands between the opaque load and the dereference.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class BuoyReport {
    static final class Reading { int swell; int wind; }
    private static final VarHandle LATEST;
    static {
        try {
            LATEST = MethodHandles.lookup().findVarHandle(BuoyReport.class, "latest", Reading.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
    private Reading latest;

    void transmit(int swell, int wind) {
        Reading r = new Reading();
        r.swell = swell;
        r.wind = wind;
        LATEST.setRelease(this, r);
    }

    int roughness() {
        Reading r = (Reading) LATEST.getOpaque(this);
        if (r == null) return 0;
        VarHandle.acquireFence();
        return r.swell + r.wind;
    }

    public static void main(String[] args) throws InterruptedException {
        BuoyReport o = new BuoyReport();
        Thread other = new Thread(() -> o.transmit(2, 30));
        other.start();
        o.roughness();
        other.join();
    }
}
