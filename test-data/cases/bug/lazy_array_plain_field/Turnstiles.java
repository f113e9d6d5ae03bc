package bug.lazy_array_plain_field;

final class Gate {
    private long passes;

    synchronized void pass() { passes++; }

    synchronized long takeCount() {
        long n = passes;
        passes = 0;
        return n;
    }
}

public class Turnstiles {
    private Gate[] gates;
    private final int width;
    private volatile boolean used;

    Turnstiles(int width) { this.width = width; }

    public void enter(int lane) {
        if (gates == null) {
            gates = build(); // expect-pedantic: MissingRelease: the new object in 'gates' before
        }
        gates[lane % width].pass(); // expect-pedantic: DoubleRelaxedLoad: may see an older value
        used = true;
    }

    private Gate[] build() {
        Gate[] row = new Gate[width];
        for (int i = 0; i < row.length; i++) {
            row[i] = new Gate();
        }
        return row;
    }

    public long tally() {
        if (!used || gates == null) {
            return 0;
        }
        long total = 0;
        for (Gate gate : gates) {
            total += gate.takeCount();
        }
        return total;
    }
}
