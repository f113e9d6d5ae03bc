package dev.fencelint.gc;

import static dev.fencelint.gc.TinyHeap.FIRST_ROOT;
import static dev.fencelint.gc.TinyHeap.SECOND_ROOT;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIII_Result;

/**
 * Two workers evacuate one object. The outcome is the payload that each then reads, the copies kept
 * (0 unless both roots refer to the same copy), and the copies started.
 */
@JCStressTest
@Outcome(id = "42, 42, 1, 1", expect = ACCEPTABLE, desc = "One found the header forwarded.")
@Outcome(id = "42, 42, 1, 2", expect = ACCEPTABLE, desc = "One lost the CAS.")
@Outcome(expect = FORBIDDEN, desc = "An unfinished copy was read, or the object was split.")
@State
public class CopyRace {
  private final TinyHeap heap = new TinyHeap();
  private final Evacuator first = new Evacuator(heap.memory, heap.newAllocator(), new IntStack());
  private final Evacuator second = new Evacuator(heap.memory, heap.newAllocator(), new IntStack());

  @Actor
  public void firstWorker(IIII_Result result) {
    first.update(FIRST_ROOT);
    result.r1 = heap.payload(heap.referenceIn(FIRST_ROOT), 1);
  }

  @Actor
  public void secondWorker(IIII_Result result) {
    second.update(SECOND_ROOT);
    result.r2 = heap.payload(heap.referenceIn(SECOND_ROOT), 1);
  }

  @Arbiter
  public void countCopies(IIII_Result result) {
    int object = heap.referenceIn(FIRST_ROOT);
    boolean agreed = heap.isCopy(object) && object == heap.referenceIn(SECOND_ROOT);
    result.r3 = agreed ? first.copied().plus(second.copied()).objects() : 0;
    result.r4 = heap.copiesStarted();
  }
}
