package bug.tag_set_before_table;

public final class TileCache {
    private static final int EMPTY = 0, NARROW = 1, WIDE = 2;

    private final boolean wide;
    private final int tiles;
    private int layout = EMPTY;
    private int[] narrowIds;
    private long[] wideIds;

    public TileCache(int tiles, boolean wide) {
        this.tiles = tiles;
        this.wide = wide;
    }

    public long find(int tile) {
        switch (layout) {
            case NARROW: return narrowIds[tile];
            case WIDE: return wideIds[tile];
            default: return 0L;
        }
    }

    public synchronized void record(int tile, long id) {
        if (layout == EMPTY) allocate();
        if (layout == WIDE) wideIds[tile] = id;
        else narrowIds[tile] = (int) id;
    }

    private void allocate() {
        layout = wide ? WIDE : NARROW;
        if (wide) {
            wideIds = new long[tiles]; // expect-pedantic: WriteAfterPublish: 'wideIds' is first written after
        } else {
            narrowIds = new int[tiles]; // expect-pedantic: WriteAfterPublish: 'narrowIds' is first written after
        }
    }
}
