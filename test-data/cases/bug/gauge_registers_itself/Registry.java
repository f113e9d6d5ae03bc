package bug.gauge_registers_itself;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

public final class Registry {
    private final List<Gauge> gauges = new CopyOnWriteArrayList<>();

    void add(Gauge gauge) {
        gauges.add(gauge);
    }

    public String scrape() {
        StringBuilder text = new StringBuilder();
        for (Gauge gauge : gauges) {
            text.append(gauge.sample()).append('\n');
        }
        return text.toString();
    }
}
