package bug.gauge_registers_itself;

import java.util.function.LongSupplier;

public final class Gauge {
    private final LongSupplier source;

    public Gauge(Registry registry, LongSupplier source) {
        registry.add(this);
        this.source = source; // expect: WriteAfterPublish: 'source' is first written after its object was stored in 'gauges'
    }

    long sample() {
        return source.getAsLong();
    }
}
