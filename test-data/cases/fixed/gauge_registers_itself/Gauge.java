package fixed.gauge_registers_itself;

import java.util.function.LongSupplier;

public final class Gauge {
    private final LongSupplier source;

    public Gauge(Registry registry, LongSupplier source) {
        this.source = source;
        registry.add(this);
    }

    long sample() {
        return source.getAsLong();
    }
}
