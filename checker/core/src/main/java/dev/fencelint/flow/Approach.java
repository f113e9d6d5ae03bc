package dev.fencelint.flow;

import dev.fencelint.ir.Node;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.Predicate;

/** Tells a search whether a goal is still ahead, and looks no further than the nearest. */
public final class Approach {
  private final Predicate<Node> isGoal;
  private final Predicate<Node> barrier;
  private final BitSet hopeless = new BitSet();
  private final BitSet open = new BitSet();

  public Approach(Predicate<Node> isGoal, Predicate<Node> barrier) {
    this.isGoal = isGoal;
    this.barrier = barrier;
  }

  /** Whether edges lead from a node to a goal without passing a barrier. */
  public boolean isOpenAt(Node from) {
    if (open.get(from.id()) || hopeless.get(from.id())) {
      return open.get(from.id());
    }
    BitSet seen = new BitSet();
    Deque<Node> pending = new ArrayDeque<>();
    for (Node node = from; node != null; node = pending.poll()) {
      for (Node next : node.successors()) {
        if (seen.get(next.id()) || hopeless.get(next.id())) {
          continue;
        } else if (open.get(next.id()) || isGoal.test(next)) {
          open.set(next.id());
          open.set(from.id());
          return true;
        }
        seen.set(next.id());
        if (!barrier.test(next)) {
          pending.add(next);
        }
      }
    }
    hopeless.or(seen);
    hopeless.set(from.id());
    return false;
  }
}
