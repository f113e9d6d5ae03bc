package fixed.recheck_without_fence;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;

public class GlyphSlot<G> {
    protected static final VarHandle OUTLINE;
    static {
        try {
            OUTLINE = MethodHandles.lookup().findVarHandle(GlyphSlot.class, "outline", WeakReference.class);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    volatile WeakReference<G> outline;

    GlyphSlot(G first) {
        OUTLINE.set(this, new WeakReference<>(first));
    }

    @SuppressWarnings("unchecked")
    public final G lookup() {
        WeakReference<G> seen = (WeakReference<G>) OUTLINE.getAcquire(this);
        G glyph;
        while ((glyph = seen.get()) == null) {
            VarHandle.loadLoadFence();
            WeakReference<G> again = (WeakReference<G>) OUTLINE.getAcquire(this);
            if (again == seen) {
                break;
            }
            seen = again;
        }
        return glyph;
    }

    public final void reshape(G glyph) {
        WeakReference<?> old = (WeakReference<?>) OUTLINE.getAcquire(this);
        OUTLINE.setVolatile(this, new WeakReference<>(glyph));
        VarHandle.storeStoreFence();
        old.clear();
    }
}
