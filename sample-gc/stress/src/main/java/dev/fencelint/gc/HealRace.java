package dev.fencelint.gc;

import static dev.fencelint.gc.TinyHeap.FIRST_ROOT;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIII_Result;

/**
 * Two mutators load one stale slot, and each increments its own word of the object. The outcome is
 * the two words, the copies kept (0 unless the slot was healed), and the copies started.
 */
@JCStressTest
@Outcome(id = "43, 43, 1, 1", expect = ACCEPTABLE, desc = "One found the entry or the healed slot.")
@Outcome(id = "43, 43, 1, 2", expect = ACCEPTABLE, desc = "One lost the insert.")
@Outcome(expect = FORBIDDEN, desc = "An unfinished copy was read, or a write or heal was lost.")
@State
public class HealRace {
  private final TinyHeap heap = new TinyHeap();
  private final ForwardingTable forwarding = heap.mark();
  private final LoadBarrier first = heap.newBarrier(forwarding);
  private final LoadBarrier second = heap.newBarrier(forwarding);

  @Actor
  public void firstMutator() {
    increment(first.load(FIRST_ROOT), 0);
  }

  @Actor
  public void secondMutator() {
    increment(second.load(FIRST_ROOT), 1);
  }

  private void increment(int object, int index) {
    heap.setPayload(object, index, heap.payload(object, index) + 1);
  }

  @Arbiter
  public void readBack(IIII_Result result) {
    int object = heap.referenceIn(FIRST_ROOT);
    result.r1 = heap.payload(object, 0);
    result.r2 = heap.payload(object, 1);
    result.r3 = heap.isCopy(object) ? first.relocatedObjects() + second.relocatedObjects() : 0;
    result.r4 = heap.copiesStarted();
  }
}
