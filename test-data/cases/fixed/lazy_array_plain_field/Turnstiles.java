package fixed.lazy_array_plain_field;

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
    private volatile Gate[] gates;
    private final int width;
    private volatile boolean used;

    Turnstiles(int width) { this.width = width; }

    public void enter(int lane) {
        Gate[] row = gates;
        if (row == null) {
            synchronized (this) {
                row = gates;
                if (row == null) {
                    gates = row = build();
                }
            }
        }
        row[lane % width].pass();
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
        Gate[] row = gates;
        if (!used || row == null) {
            return 0;
        }
        long total = 0;
        for (Gate gate : row) {
            total += gate.takeCount();
        }
        return total;
    }
}
