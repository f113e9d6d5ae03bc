package sense_barrier;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A sense-reversing barrier at which the last arriver adds up what every party brought. */
public final class AllReduce {
    private static final VarHandle REMAINING, SENSE;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            REMAINING = lookup.findVarHandle(AllReduce.class, "remaining", int.class);
            SENSE = lookup.findVarHandle(AllReduce.class, "sense", boolean.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final long[] parts;
    private final boolean[] localSense;
    private int remaining;
    private boolean sense;
    private long total;

    public AllReduce(int parties) {
        parts = new long[parties];
        localSense = new boolean[parties];
        remaining = parties;
    }

    public long sum(int party, long part) {
        boolean target = !localSense[party];
        localSense[party] = target;
        parts[party] = part;
        if ((int) REMAINING.getAndAddRelease(this, -1) == 1) { // weaken: getAndAddRelease => getAndAddAcquire
            VarHandle.acquireFence(); // weaken: VarHandle.acquireFence(); =>
            long sum = 0;
            for (long each : parts) {
                sum += each;
            }
            total = sum;
            REMAINING.setOpaque(this, parts.length);
            SENSE.setRelease(this, target); // weaken: setRelease => setOpaque
            return sum;
        }
        while ((boolean) SENSE.getAcquire(this) != target) { // weaken: getAcquire => getOpaque
            Thread.onSpinWait();
        }
        return total;
    }
}
