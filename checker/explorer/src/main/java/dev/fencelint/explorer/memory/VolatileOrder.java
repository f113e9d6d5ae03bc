package dev.fencelint.explorer.memory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the order of volatile accesses and full fences, the model's {@code psc}, free of cycles.
 *
 * <p>Only an access that passes over a write has edges to earlier events, so only such an access
 * can close a cycle. Since {@code psc} includes program order, what a search has reached is in each
 * thread everything from some time on.
 */
final class VolatileOrder {
  /** A longer search is given up, and the access is refused. */
  private static final int MOST_STEPS = 4_000;

  private final List<Actor> actors;
  private final Deque<Event> pending = new ArrayDeque<>();

  /** For each thread, where the reached part of its ordered events starts. */
  private final int[] reachedFrom;

  /** For each thread, where the events that happen after a reached fence start. */
  private final int[] fencedFrom;

  private int steps;

  private VolatileOrder(List<Actor> actors) {
    this.actors = actors;
    reachedFrom = new int[actors.size()];
    fencedFrom = new int[actors.size()];
    for (Actor actor : actors) {
      reachedFrom[actor.id] = actor.ordered.size();
      fencedFrom[actor.id] = actor.events.size();
    }
  }

  /** Whether {@code access}, not yet in the graph, may come just after the write {@code seen}. */
  static boolean allows(List<Actor> actors, Event access, Event seen) {
    boolean fenced = false;
    for (Actor actor : actors) {
      fenced |= !actor.fullFences.isEmpty() && actor.fullFences.get(0).happensBefore(access);
    }
    return (!fenced && !access.mode.isVolatile())
        || !new VolatileOrder(actors).closesCycle(access, seen, fenced);
  }

  private boolean closesCycle(Event access, Event seen, boolean fenced) {
    reachOverwriters(seen.newer, fenced);
    for (Event event = pending.poll(); event != null; event = pending.poll()) {
      if (steps > MOST_STEPS
          || ((event.isFence() || access.mode.isVolatile()) && precedes(event, access))) {
        return true;
      }
      reachSuccessors(event);
    }
    return false;
  }

  /** The part of {@code psc} that lies within happens-before. */
  private static boolean precedes(Event first, Event second) {
    if (first.thread == second.thread
        || first.isFence()
        || second.isFence()
        || first.variable == second.variable) {
      return first.happensBefore(second);
    }
    return Views.time(second.viewBefore, first.thread) > first.time;
  }

  private void reachSuccessors(Event event) {
    for (Actor actor : actors) {
      for (int i = reachedFrom[actor.id] - 1; i >= 0; i--) {
        Event other = actor.ordered.get(i);
        if (!event.happensBefore(other)) {
          break;
        }
        steps++;
        if (precedes(event, other)) {
          reach(other);
        }
      }
      while (event.isFence()
          && fencedFrom[actor.id] > 0
          && event.happensBefore(actor.events.get(fencedFrom[actor.id] - 1))) {
        Event access = actor.events.get(--fencedFrom[actor.id]);
        reachFencesAfterReaders(access);
        reachOverwriters(access.overwriter(), true);
      }
    }
    reachOverwriters(event.overwriter(), false);
  }

  private void reachOverwriters(@Nullable Event first, boolean fromFence) {
    for (Event write = first; write != null && steps++ <= MOST_STEPS; write = write.newer) {
      reachFencesAfter(write);
      if (fromFence) {
        reachFencesAfterReaders(write);
      }
      if (write.mode.isVolatile()) {
        reach(write);
        if (!fromFence) {
          return;
        }
      }
    }
  }

  private void reachFencesAfterReaders(Event write) {
    for (Event reader = write.firstReader; reader != null; reader = reader.nextReader) {
      reachFencesAfter(reader);
    }
  }

  private void reachFencesAfter(Event access) {
    for (Actor actor : actors) {
      for (int i = actor.fullFences.size() - 1;
          i >= 0 && access.happensBefore(actor.fullFences.get(i));
          i--) {
        steps++;
        reach(actor.fullFences.get(i));
      }
    }
  }

  private void reach(Event event) {
    List<Event> ordered = actors.get(event.thread).ordered;
    while (reachedFrom[event.thread] > 0
        && ordered.get(reachedFrom[event.thread] - 1).time >= event.time) {
      steps++;
      pending.add(ordered.get(--reachedFrom[event.thread]));
    }
  }
}
