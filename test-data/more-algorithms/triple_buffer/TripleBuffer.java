package triple_buffer;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** One writer and one reader trade three frames, and neither ever waits. */
public final class TripleBuffer {
    private static final class Frame {
        int x;
        int y;
    }

    private static final int INDEX = 3, FRESH = 4;
    private static final VarHandle MIDDLE;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MIDDLE = lookup.findVarHandle(TripleBuffer.class, "middle", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private final Frame[] frames = {new Frame(), new Frame(), new Frame()};
    private int back = 0;
    private int middle = 1;
    private int front = 2;

    public void write(int x, int y) {
        Frame frame = frames[back];
        frame.x = x;
        frame.y = y;
        VarHandle.releaseFence(); // weaken: VarHandle.releaseFence(); =>
        back = (int) MIDDLE.getAndSetAcquire(this, back | FRESH) & INDEX; // weaken: getAndSetAcquire => getAndSetRelease
    }

    public int readDifference() {
        if (((int) MIDDLE.getOpaque(this) & FRESH) != 0) {
            swapFront();
        }
        Frame frame = frames[front];
        return frame.x - frame.y;
    }

    private void swapFront() {
        VarHandle.releaseFence(); // weaken: VarHandle.releaseFence(); =>
        int taken = (int) MIDDLE.getAndSetAcquire(this, front); // weaken: getAndSetAcquire => getAndSetRelease
        front = taken & INDEX;
    }
}
