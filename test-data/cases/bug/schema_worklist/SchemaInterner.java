package bug.schema_worklist;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicReferenceArray;

public final class SchemaInterner {
    static final class Schema {
        int columns;
    }

    private final AtomicReferenceArray<Schema> byTable = new AtomicReferenceArray<>(128);

    /** Registers a column count for each table, and adds up those that were registered earlier. */
    public int register(int[] columnCounts) {
        Deque<Schema> earlier = new ArrayDeque<>();
        for (int table = 0; table < columnCounts.length; table++) {
            Schema schema = new Schema();
            schema.columns = columnCounts[table];
            Schema existing = byTable.compareAndExchangeRelease(table, null, schema);
            if (existing != null) {
                earlier.push(existing);
            }
        }
        int columns = 0;
        while (!earlier.isEmpty()) {
            columns += earlier.pop().columns; // expect: FailedCasWithoutAcquire: earlier.pop
        }
        return columns;
    }
}
