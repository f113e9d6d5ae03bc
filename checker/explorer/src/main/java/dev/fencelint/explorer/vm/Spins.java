package dev.fencelint.explorer.vm;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.Loop;
import dev.fencelint.explorer.memory.Choices;
import dev.fencelint.explorer.memory.Event;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.memory.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Notices a loop that has come round to the same state without changing anything. Such a thread
 * sleeps until a value that it saw changes, so an endless spin shows as a run where none can go on.
 */
final class Spins {
  /** A frame's state at a backward jump. */
  static final class Round {
    final long[] slots;
    int height;
    int effects;
    int events;
    int sleeps;
    int counts;

    Round(int size) {
      slots = new long[size];
    }
  }

  private final Heap heap;
  private final Memory memory;
  private final Scheduler scheduler;
  private final Choices choices;
  private final Threads threads;
  private final Stalls stalls;

  Spins(Run run) {
    heap = run.machine.heap;
    memory = run.memory;
    scheduler = run.scheduler;
    choices = run.choices;
    threads = run.threads;
    stalls = run.stalls;
  }

  /** Called at each backward jump. Returns whether the scheduler must be asked. */
  boolean comeRound(VmThread thread, Frame frame, Loop loop) {
    if (frame.rounds == null) {
      frame.rounds = new Round[frame.code.loops];
    }
    @Nullable Round[] rounds = frame.rounds;
    // An inner loop starts afresh, since this one may depend on the counters that it ignores.
    for (int inner = loop.index() + 1; inner < rounds.length; inner++) {
      Round stale = rounds[inner];
      if (stale != null) {
        stale.height = -1;
      }
    }
    Round last = rounds[loop.index()];
    if (last == null) {
      last = new Round(frame.code.frameSize);
      rounds[loop.index()] = last;
    } else if (repeats(thread, frame, loop, last)) {
      List<Event> round = thread.events.subList(last.events, thread.events.size());
      if (last.counts == thread.counts) {
        spin(thread, List.copyOf(round), last.sleeps != thread.sleeps);
      } else if (last.sleeps == thread.sleeps) {
        countForEver(thread, round);
      }
    }
    last.height = frame.sp - frame.base;
    System.arraycopy(thread.stack, frame.base, last.slots, 0, last.height);
    last.effects = thread.effects;
    last.sleeps = thread.sleeps;
    last.counts = thread.counts;
    last.events = thread.events.size();
    thread.youngFrom = heap.isLasting() ? Integer.MAX_VALUE : heap.mark();
    if (thread.backedOff && loop.isOpenEnded() && frame.insn().isUsers()) {
      stalls.comeRound(thread);
    }
    return scheduler.endsTurn() || thread.waiting != null;
  }

  private static boolean repeats(VmThread thread, Frame frame, Loop loop, Round last) {
    if (thread.effects - last.effects != thread.counts - last.counts
        || last.height != frame.sp - frame.base) {
      return false;
    }
    for (int slot = last.height - 1; slot >= 0; slot--) {
      if (last.slots[slot] != thread.stack[frame.base + slot] && !loop.idle().get(slot)) {
        return false;
      }
    }
    return true;
  }

  private void spin(VmThread thread, List<Event> round, boolean sleeps) {
    boolean hoisted = canHoist(round) && hoists(thread);
    List<Event> watched = new ArrayList<>();
    for (Event event : round) {
      Variable variable = event.variable;
      if (variable != null && !(hoisted && event.mode.equals(Mode.PLAIN_LOAD))) {
        watched.add(event);
        memory.refresh(variable);
      }
    }
    thread.spin = round;
    thread.isHoisted = hoisted;
    if (sleeps) {
      threads.blockInterruptibly(Wait.Reason.SPIN, null, Wait.FOREVER, () -> anyChanged(watched));
    } else {
      scheduler.block(Wait.Reason.SPIN, null, Wait.FOREVER, () -> anyChanged(watched));
    }
  }

  /**
   * A loop that counts is busy, and others may be waiting for its count. It is stopped only where
   * it can never end: it makes nothing but plain accesses, and has missed a write already.
   */
  private void countForEver(VmThread thread, List<Event> round) {
    boolean missed = false;
    for (Event event : round) {
      if (!event.mode.isPlain()) {
        return;
      }
      Variable variable = requireNonNull(event.variable);
      missed |=
          event.source != null
              && event.source.newer != null
              && event.source.newer.thread != thread.id
              && !variable.same(event.source.value, variable.current());
    }
    if (missed && !thread.isDaemon && !testsItsCount(round) && hoists(thread)) {
      thread.spin = List.copyOf(round);
      thread.isHoisted = true;
      scheduler.block(Wait.Reason.SPIN, null, Wait.FOREVER, () -> false);
    }
  }

  /** Whether it loads a variable that it writes more often than counting needs. */
  private static boolean testsItsCount(List<Event> round) {
    Map<Variable, Integer> surplus = new HashMap<>();
    round.forEach(event -> surplus.merge(event.variable, event.isWrite() ? -1 : 1, Integer::sum));
    return round.stream().anyMatch(e -> e.isWrite() && surplus.getOrDefault(e.variable, 0) > 0);
  }

  private boolean hoists(VmThread thread) {
    boolean hoists = choices.choose(Choices.Question.HOIST, thread, 2) == 1;
    thread.points++;
    return hoists;
  }

  /** Nothing in the round acquires or updates, so nothing makes a compiler repeat a plain load. */
  private static boolean canHoist(List<Event> round) {
    return round.stream().anyMatch(event -> event.mode.equals(Mode.PLAIN_LOAD))
        && round.stream()
            .noneMatch(
                event ->
                    event.mode.read().acquires()
                        || event.mode.isVolatile()
                        || event.isFailedCas
                        || (event.isWrite() && event.source != null)
                        || (event.isFence() && event.mode.writes()));
  }

  private static boolean anyChanged(List<Event> watched) {
    for (Event event : watched) {
      Variable variable = requireNonNull(event.variable);
      if (!variable.same(event.lastValue(), variable.current())
          || (event.source != null && !variable.same(event.source.value, variable.current()))) {
        return true;
      }
    }
    return false;
  }
}
