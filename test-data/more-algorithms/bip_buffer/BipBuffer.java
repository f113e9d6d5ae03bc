package bip_buffer;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** A bipartite buffer for one writer and one reader. A write is never split: it wraps whole, and leaves a watermark. */
public final class BipBuffer {
    private static final class Cursor {
        private static final VarHandle POSITION;

        static {
            try {
                MethodHandles.Lookup lookup = MethodHandles.lookup();
                POSITION = lookup.findVarHandle(Cursor.class, "position", int.class);
            } catch (ReflectiveOperationException e) {
                throw new ExceptionInInitializerError(e);
            }
        }

        private int position;
    }

    private final Cursor written = new Cursor();
    private final Cursor read = new Cursor();
    private final byte[] bytes;
    private int watermark;

    public BipBuffer(int capacity) {
        bytes = new byte[capacity];
    }

    public boolean write(byte[] chunk) {
        int start = written.position;
        int readAt = (int) Cursor.POSITION.getAcquire(read); // weaken: getAcquire => getOpaque
        if (start < readAt) {
            if (start + chunk.length >= readAt) return false;
        } else if (start + chunk.length > bytes.length) {
            if (chunk.length >= readAt) return false;
            watermark = start;
            start = 0;
        }
        System.arraycopy(chunk, 0, bytes, start, chunk.length);
        Cursor.POSITION.setRelease(written, start + chunk.length); // weaken: setRelease => setOpaque
        return true;
    }

    /** Returns the next contiguous block, which is empty if nothing is ready. */
    public byte[] read() {
        int from = read.position;
        int to = (int) Cursor.POSITION.getAcquire(written); // weaken: getAcquire => getOpaque
        if (to < from) {
            int end = watermark;
            if (from == end) {
                from = 0;
            } else {
                to = end;
            }
        }
        byte[] block = Arrays.copyOfRange(bytes, from, to);
        Cursor.POSITION.setRelease(read, to); // weaken: setRelease => setOpaque
        return block;
    }
}
