package bug.volatile_begin_plain_data;

import java.lang.invoke.VarHandle;

public class GpsFix {
    private volatile long opened;
    private volatile long closed;
    private int latitude;
    private int longitude;

    public void update(int lat, int lon) {
        long revision = opened + 1;
        opened = revision; // expect: UnsafeOptimisticRead: visible before this write to 'opened'
        latitude = lat;
        longitude = lon;
        closed = revision;
    }

    public boolean sample(int[] out) {
        long revision = closed;
        int lat = latitude;
        int lon = longitude;
        VarHandle.loadLoadFence();
        if (opened != revision) {
            return false;
        }
        out[0] = lat;
        out[1] = lon;
        return true;
    }
}
