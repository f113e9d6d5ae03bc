package fixed.balancer_backend_bound;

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
        String[] hosts = healthy;
        if (rank < hosts.length) {
            return hosts[rank];
        }
        return null;
    }
}
