package queues;

import java.util.concurrent.atomic.AtomicReferenceArray;

/** A consumer that clears the slot it has read is not the slot's only writer. */
public class Slots {
  private final AtomicReferenceArray<int[]> slots = new AtomicReferenceArray<>(8);

  public void put(int index, int[] item) { slots.setRelease(index, item); }

  public int take(int index) {
    int[] item = slots.getOpaque(index);
    if (item == null) { return 0; }
    slots.setRelease(index, null);
    return item[0]; // expect: MissingAcquire: may be read
  }

  public int takeAcquiring(int index) {
    int[] item = slots.getAcquire(index);
    if (item == null) { return 0; }
    slots.setOpaque(index, null);
    return item[0];
  }
}
