package latewrite;

import java.util.concurrent.atomic.AtomicInteger;

/** A release that comes later excuses a late write, unless the field is final. */
class FinalFields {
  static final class Lane {
    final AtomicInteger filled = new AtomicInteger();
    final int[] quota;
    int[] spare;

    Lane(FinalFields road, int[] quota) {
      road.newest = this;
      this.quota = quota; // expect: WriteAfterPublish: being final does not keep
      this.spare = quota;
    }
  }

  private volatile Lane newest;

  void open(int[] quota) {
    new Lane(this, quota).filled.lazySet(1);
  }

  int room() {
    Lane lane = newest;
    return lane == null || lane.filled.get() == 0 ? 0 : lane.quota.length + lane.spare.length;
  }
}
