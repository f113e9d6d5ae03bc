package bug.atomic_lost_race;

import java.util.concurrent.atomic.AtomicReference;

final class AtomicLostRace {
  static final class Table {
    int[] slots;
  }

  private final AtomicReference<Table> table = new AtomicReference<>();

  int capacity() {
    Table fresh = new Table();
    fresh.slots = new int[64];
    Table seen = table.compareAndExchangeRelease(null, fresh);
    Table installed = seen == null ? fresh : seen;
    return installed.slots.length; // expect: FailedCasWithoutAcquire: installed.slots may be read before
  }
}
