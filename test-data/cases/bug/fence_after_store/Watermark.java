package bug.fence_after_store;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

class WatermarkField {
    protected int level;
}

public class Watermark extends WatermarkField {
    private static final VarHandle LEVEL;
    static {
        try {
            LEVEL = MethodHandles.lookup().findVarHandle(Watermark.class, "level", int.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public int read() {
        int seen = level;
        VarHandle.acquireFence();
        return seen;
    }

    public void raiseTo(int next) {
        level = next; // expect: MissingRelease: the fence comes after it
        VarHandle.releaseFence();
    }

    public boolean replace(int from, int to) {
        return LEVEL.compareAndSet(this, from, to);
    }
}

final class RainGauge {
    private final double[] samples = new double[4096];
    private final Watermark filled = new Watermark();
    private int next;

    void add(double mm) {
        samples[next++] = mm;
        filled.raiseTo(next);
    }

    double latest() {
        int n = filled.read();
        return n == 0 ? 0 : samples[n - 1];
    }
}
