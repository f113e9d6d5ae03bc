package dev.fencelint.gc;

import static dev.fencelint.gc.TinyHeap.FIRST_ROOT;
import static dev.fencelint.gc.TinyHeap.FREE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * One thread heals a slot while a mutator stores a new object in it. The outcome is the payload
 * that the healer reads, and the payload of the object that the slot ends up with.
 */
@JCStressTest
@Outcome(id = "42, 7", expect = ACCEPTABLE, desc = "The load came first, and the store stays.")
@Outcome(id = "7, 7", expect = ACCEPTABLE, desc = "The store came first.")
@Outcome(expect = FORBIDDEN, desc = "The heal undid the store, or an unfinished object was read.")
@State
public class HealAgainstStoreRace {
  private final TinyHeap heap = new TinyHeap();
  private final LoadBarrier barrier = heap.newBarrier(heap.mark());

  @Actor
  public void healer(II_Result result) {
    result.r1 = heap.payload(barrier.load(FIRST_ROOT), 1);
  }

  @Actor
  public void mutator() {
    heap.makeObject(FREE, 7);
    // As in Mutator.storeReference(); pairs with the acquiring load in LoadBarrier.load().
    heap.memory.setRelease(FIRST_ROOT, FREE);
  }

  @Arbiter
  public void readBack(II_Result result) {
    result.r2 = heap.payload(heap.referenceIn(FIRST_ROOT), 1);
  }
}
