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
import java.util.List;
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

    Round(int size) {
      slots = new long[size];
    }
  }

  private final Heap heap;
  private final Memory memory;
  private final Scheduler scheduler;
  private final Choices choices;
  private final Threads threads;

  Spins(Run run) {
    heap = run.machine.heap;
    memory = run.memory;
    scheduler = run.scheduler;
    choices = run.choices;
    threads = run.threads;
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
      spin(
          thread,
          List.copyOf(thread.events.subList(last.events, thread.events.size())),
          last.sleeps != thread.sleeps);
    }
    last.height = frame.sp - frame.base;
    System.arraycopy(thread.stack, frame.base, last.slots, 0, last.height);
    last.effects = thread.effects;
    last.sleeps = thread.sleeps;
    last.events = thread.events.size();
    thread.youngFrom = heap.isLasting() ? Integer.MAX_VALUE : heap.mark();
    return scheduler.endsTurn() || thread.waiting != null;
  }

  private static boolean repeats(VmThread thread, Frame frame, Loop loop, Round last) {
    if (last.effects != thread.effects || last.height != frame.sp - frame.base) {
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
    boolean hoisted = canHoist(round) && choices.choose(Choices.Question.HOIST, thread, 2) == 1;
    thread.points++;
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

  /** Nothing in the round acquires, so nothing makes a compiler repeat a plain load. */
  private static boolean canHoist(List<Event> round) {
    return round.stream().anyMatch(event -> event.mode.equals(Mode.PLAIN_LOAD))
        && round.stream()
            .noneMatch(
                event ->
                    event.mode.read().acquires()
                        || event.mode.isVolatile()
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
