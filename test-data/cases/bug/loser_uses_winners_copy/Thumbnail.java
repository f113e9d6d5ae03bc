package bug.loser_uses_winners_copy;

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
        return p.data.length; // expect: FailedCasWithoutAcquire: p.data may be read before
    }

    private Pixels offer(Pixels mine) {
        Pixels prior = (Pixels) SCALED.compareAndExchangeRelease(this, (Pixels) null, mine);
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
