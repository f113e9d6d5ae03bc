package object_pool;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** An object pool in the style of Roslyn's: one fast slot, then an array, then a new object. */
public final class EncoderPool {
    private static final class Encoder {
        private int checksum;

        int encode(int[] words) {
            for (int word : words) checksum = 31 * checksum + word;
            return checksum;
        }

        void reset() {
            checksum = 0;
        }
    }

    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Encoder[].class);
    private static final VarHandle FIRST;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            FIRST = lookup.findVarHandle(EncoderPool.class, "first", Encoder.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final Encoder[] others;
    private Encoder first;

    public EncoderPool(int size) {
        others = new Encoder[size - 1];
    }

    public int encode(int... words) {
        Encoder encoder = borrow();
        try {
            return encoder.encode(words);
        } finally {
            encoder.reset();
            giveBack(encoder);
        }
    }

    private Encoder borrow() {
        Encoder fast = (Encoder) FIRST.getAndSetAcquire(this, (Encoder) null); // weaken: getAndSetAcquire => getAndSetRelease
        return fast != null ? fast : borrowSlowly();
    }

    private Encoder borrowSlowly() {
        for (int i = 0; i < others.length; i++) {
            Encoder idle = (Encoder) SLOT.getOpaque(others, i);
            if (idle != null && SLOT.weakCompareAndSetPlain(others, i, idle, (Encoder) null)) {
                VarHandle.acquireFence(); // weaken: VarHandle.acquireFence(); =>
                return idle;
            }
        }
        return new Encoder();
    }

    // Two threads may pick one slot; an encoder that is overwritten is only garbage.
    private void giveBack(Encoder encoder) {
        if ((Encoder) FIRST.getOpaque(this) == null) {
            FIRST.setRelease(this, encoder); // weaken: setRelease => setOpaque
            return;
        }
        for (int i = 0; i < others.length; i++) {
            if ((Encoder) SLOT.getOpaque(others, i) == null) {
                SLOT.setRelease(others, i, encoder); // weaken: setRelease => setOpaque
                return;
            }
        }
    }
}
