package fixed.loser_uses_winners_copy;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class Thumbnail {
    static final class Pixels {
        int width;
        int[] data;
    }

    private Pixels scaled;

    public int area(int width) {
        Pixels p = (Pixels) SCALED.getAcquire(this);
        if (p == null) {
            Pixels mine = new Pixels();
            mine.width = width;
            mine.data = new int[width * width];
            p = offer(mine);
        }
        return p.data.length;
    }

    private Pixels offer(Pixels mine) {
        Pixels prior = (Pixels) SCALED.compareAndExchange(this, (Pixels) null, mine);
        return prior == null ? mine : prior;
    }

    private static final VarHandle SCALED;
    static {
        try {
            MethodHandles.Lookup l = MethodHandles.lookup();
            SCALED = l.findVarHandle(Thumbnail.class, "scaled", Pixels.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
