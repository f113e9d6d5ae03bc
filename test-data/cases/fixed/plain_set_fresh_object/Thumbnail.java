package fixed.plain_set_fresh_object;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.SoftReference;

final class PixelRef extends SoftReference<int[]> {
    int width;

    PixelRef(int[] pixels, int width) {
        super(pixels);
        this.width = width;
    }
}

public class Thumbnail {
    protected static final VarHandle IMAGE;
    static {
        try {
            IMAGE = MethodHandles.lookup().findVarHandle(Thumbnail.class, "image", PixelRef.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    volatile PixelRef image;

    Thumbnail(int[] pixels, int width) {
        IMAGE.set(this, new PixelRef(pixels, width));
    }

    public final int[] pixels() {
        while (true) {
            PixelRef seen = (PixelRef) IMAGE.getAcquire(this);
            int[] pixels = seen.get();
            VarHandle.acquireFence();
            if (pixels != null || seen == image) {
                return pixels;
            }
        }
    }

    public final void redraw(int[] pixels, int width) {
        PixelRef old = (PixelRef) IMAGE.getAcquire(this);
        IMAGE.setRelease(this, new PixelRef(pixels, width));
        VarHandle.releaseFence();
        old.clear();
    }
}
