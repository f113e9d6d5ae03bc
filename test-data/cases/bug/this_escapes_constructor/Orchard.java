package bug.this_escapes_constructor;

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
            synchronized (orchard) {
                nextRow = orchard.firstRow;
                orchard.firstRow = this;
            }
            crates = orchard.spareCrates; // expect: WriteAfterPublish: 'crates' is first written after
        }

        void returnCrates(int n) { crates.addAndGet(n); }
    }

    public void plant(String variety) {
        new Row(this, variety);
    }

    public void harvest(String variety) {
        for (Row row = firstRow; row != null; row = row.nextRow) {
            if (row.variety.equals(variety)) {
                row.returnCrates(1);
            }
        }
    }
}
