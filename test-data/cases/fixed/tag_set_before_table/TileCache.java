package fixed.tag_set_before_table;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public final class TileCache {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int EMPTY = 0, NARROW = 1, WIDE = 2;

    private final boolean wide;
    private final int tiles;
    private volatile int layout = EMPTY;
    private int[] narrowIds;
    private long[] wideIds;

    public TileCache(int tiles, boolean wide) {
        this.tiles = tiles;
        this.wide = wide;
    }

    public long find(int tile) {
        switch (layout) {
            case NARROW: return (int) INTS.getAcquire(narrowIds, tile);
            case WIDE: return (long) LONGS.getAcquire(wideIds, tile);
            default: return 0L;
        }
    }

    public synchronized void record(int tile, long id) {
        if (layout == EMPTY) allocate();
        if (layout == WIDE) LONGS.setRelease(wideIds, tile, id);
        else INTS.setRelease(narrowIds, tile, (int) id);
    }

    private void allocate() {
        if (wide) {
            wideIds = new long[tiles];
        } else {
            narrowIds = new int[tiles];
        }
        layout = wide ? WIDE : NARROW;
    }
}
