package dev.fencelint.gc;

import static dev.fencelint.gc.TinyHeap.FIRST_ROOT;
import static dev.fencelint.gc.TinyHeap.FREE;
import static dev.fencelint.gc.TinyHeap.PAYLOAD;
import static dev.fencelint.gc.TinyHeap.SECOND_ROOT;

import java.util.List;
import java.util.stream.Stream;

/** The collector's races as tests for {@code fencelint explore}. Each throws if it goes wrong. */
final class Races {
  private final TinyHeap heap = new TinyHeap();

  /** Two workers evacuate one object. */
  void copy() throws InterruptedException {
    race(evacuator(FIRST_ROOT), evacuator(SECOND_ROOT));
    int object = heap.referenceIn(FIRST_ROOT);
    check(heap.isCopy(object) && object == heap.referenceIn(SECOND_ROOT), "the object was split");
  }

  /** Two mutators load one stale slot, and a third stores a new object in it. */
  void heal() throws InterruptedException {
    ForwardingTable forwarding = heap.mark();
    Runnable store =
        () -> {
          heap.makeObject(FREE, PAYLOAD);
          // As in Mutator.storeReference(); pairs with the acquiring load in LoadBarrier.load().
          heap.memory.setRelease(FIRST_ROOT, FREE);
        };
    race(loader(forwarding), loader(forwarding), store);
    check(heap.referenceIn(FIRST_ROOT) == FREE, "a heal undid the store");
  }

  /** One relocates, one only remaps, and one reads. Only cumulativity makes this safe. */
  void remap() throws InterruptedException {
    ForwardingTable forwarding = heap.mark();
    Runnable read =
        () -> {
          // The fast path of LoadBarrier.load().
          int object = (int) heap.memory.getAcquire(FIRST_ROOT);
          if (!forwarding.isStale(object)) {
            checkIsWhole(object);
          }
        };
    race(loader(forwarding), loader(forwarding), read);
  }

  private Runnable evacuator(int root) {
    Evacuator evacuator = new Evacuator(heap.memory, heap.newAllocator(), new IntStack());
    return () -> {
      evacuator.update(root);
      checkIsWhole(heap.referenceIn(root));
    };
  }

  private Runnable loader(ForwardingTable forwarding) {
    LoadBarrier barrier = heap.newBarrier(forwarding);
    return () -> checkIsWhole(barrier.load(FIRST_ROOT));
  }

  private void checkIsWhole(int object) {
    check(heap.payload(object, 1) == PAYLOAD, "an unfinished copy was read");
  }

  private static void check(boolean condition, String otherwise) {
    if (!condition) {
      throw new AssertionError(otherwise);
    }
  }

  private static void race(Runnable... tasks) throws InterruptedException {
    List<Thread> threads = Stream.of(tasks).map(Thread::new).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
