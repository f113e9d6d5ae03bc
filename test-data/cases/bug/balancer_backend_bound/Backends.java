package bug.balancer_backend_bound;

import java.util.Collection;

public final class Backends {
    private volatile String[] healthy = new String[0];

    public void replace(Collection<String> hosts) {
        healthy = hosts.toArray(new String[0]);
    }

    public void markAllDown() {
        healthy = new String[0];
    }

    public String preferred(int rank) {
        if (rank < healthy.length) {
            return healthy[rank]; // expect: DoubleVolatileLoad: 'healthy' is loaded twice
        }
        return null;
    }
}
