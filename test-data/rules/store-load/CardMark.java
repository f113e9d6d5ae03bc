package storeload;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;

/** The writer sees a dirty card, while the refiner cleans it and misses the store. */
public final class CardMark {
  private final AtomicIntegerArray card = new AtomicIntegerArray(8);
  private final AtomicReferenceArray<Object> slot = new AtomicReferenceArray<>(8);
  private final Queue<Integer> dirty = new ConcurrentLinkedQueue<>();

  public void write(int i, Object o) {
    slot.setRelease(i, o); // expect: MissingStoreLoadFence: the work is left undone
    if (card.get(i) == 0) {
      card.set(i, 1);
      dirty.add(i);
    }
  }

  public void refine(Consumer<Object> c) {
    Integer i = dirty.poll();
    if (i != null) {
      card.set(i, 0);
      Object o = slot.get(i);
      if (o != null) {
        c.accept(o);
      }
    }
  }
}
