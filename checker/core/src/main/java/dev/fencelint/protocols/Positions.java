package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.threads.Callers;
import dev.fencelint.threads.Threads;

/** Tells whether a reader relies on a position, a number that says which slots are done. */
final class Positions {
  private final AccessIndex index;
  private final Threads threads;
  private final Callers callers;

  Positions(AccessIndex index, Threads threads, Callers callers) {
    this.callers = callers;
    this.index = index;
    this.threads = threads;
  }

  /** Whether a reader takes the position's word for the slot that it goes on to read. */
  boolean isTrusted(Publication position, Follow follow) {
    return !speaksForItself(position)
        && index.names(position.data().variable()).contains(follow.use().variable());
  }

  /**
   * Whether callers that are given the position can miss a slot because of it. Where each slot is
   * released by itself, the only loss is a slot that still looks empty, or full. That counts only
   * for a getter that the code itself builds on, and that shows that it means to rule this out.
   */
  boolean isPromised(Publication position, Follow follow) {
    return isReachedUnacquired(position)
        && (!speaksForItself(position)
            || (isGetter(follow)
                && callers.areInView(follow.load())
                && (follow.acquires() || isOnlyPartner(follow, position))));
  }

  private static boolean isGetter(Follow follow) {
    return follow.path().node().event() instanceof Return exit && follow.path().is(exit.value());
  }

  private static boolean speaksForItself(Publication position) {
    return position.data().access().mode().write().releases();
  }

  /** A method that acquires the position itself sees all that any earlier load of it has seen. */
  private boolean isReachedUnacquired(Publication position) {
    Site slot = position.data();
    return slot.variable().field().isEmpty()
        || index.readers(slot.variable()).findAny().isEmpty()
        || index
            .readers(slot.variable())
            .anyMatch(
                read ->
                    threads.mayOverlap(slot, read)
                        && !threads.acquiresBefore(read, position.store().variable()));
  }

  /** Whether the position's release is for no other reader. */
  private boolean isOnlyPartner(Follow follow, Publication position) {
    return Ordering.releases(position.store())
        && index.readers(follow.load().variable()).noneMatch(Ordering::acquires);
  }
}
