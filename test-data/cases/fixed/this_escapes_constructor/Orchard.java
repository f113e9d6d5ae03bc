package fixed.this_escapes_constructor;

import java.util.concurrent.atomic.AtomicInteger;

public final class Orchard {
    final AtomicInteger spareCrates = new AtomicInteger(500);
    private volatile Row firstRow;

    static final class Row {
        private final String variety;
        private final AtomicInteger crates;
        private Row nextRow;

        private Row(Orchard orchard, String variety) {
            this.variety = variety;
            crates = orchard.spareCrates;
        }

        void returnCrates(int n) { crates.addAndGet(n); }
    }

    public void plant(String variety) {
        Row row = new Row(this, variety);
        synchronized (this) {
            row.nextRow = firstRow;
            firstRow = row;
        }
    }

    public void harvest(String variety) {
        for (Row row = firstRow; row != null; row = row.nextRow) {
            if (row.variety.equals(variety)) {
                row.returnCrates(1);
            }
        }
    }
}
