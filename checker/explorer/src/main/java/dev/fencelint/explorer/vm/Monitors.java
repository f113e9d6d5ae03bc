package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.memory.Choices;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.memory.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The monitors of {@code synchronized}, {@code wait} and {@code notify}. */
public final class Monitors {
  private static final class Monitor {
    final Variable variable;
    final List<VmThread> waiters = new ArrayList<>(0);
    @Nullable VmThread owner;
    int depth;

    Monitor(HeapObject object) {
      variable = Variable.signal(Variable.Role.MONITOR, object);
    }
  }

  private final Heap heap;
  private final Memory memory;
  private final Scheduler scheduler;
  private final Choices choices;

  Monitors(Heap heap, Memory memory, Scheduler scheduler, Choices choices) {
    this.heap = heap;
    this.memory = memory;
    this.scheduler = scheduler;
    this.choices = choices;
  }

  /** Enters it {@code depth} times, or blocks the thread and returns false. */
  public boolean enter(HeapObject object, int depth) {
    if (isIgnored()) {
      return true;
    }
    Monitor monitor = of(object);
    VmThread thread = scheduler.current();
    if (monitor.owner == null) {
      monitor.owner = thread;
      memory.synchronise(monitor.variable, Mode.ACQUIRE, 0);
    } else if (monitor.owner != thread) {
      scheduler.block(Wait.Reason.MONITOR, object, Wait.FOREVER, () -> monitor.owner == null);
      return false;
    }
    monitor.depth += depth;
    return true;
  }

  void exit(HeapObject object) {
    if (!isIgnored()) {
      Monitor monitor = held(object);
      if (--monitor.depth == 0) {
        release(monitor);
      }
    }
  }

  /** Joins the wait set and leaves the monitor. Returns how often it had been entered. */
  public int beginWait(HeapObject object, long nanos, Threads threads) {
    Monitor monitor = held(object);
    VmThread thread = scheduler.current();
    int depth = monitor.depth;
    monitor.depth = 0;
    monitor.waiters.add(thread);
    // A loop that waits lets others into the monitor, so it must not be stopped as a spin.
    thread.effects++;
    release(monitor);
    threads.blockInterruptibly(
        Wait.Reason.NOTIFY, object, nanos, () -> !monitor.waiters.contains(thread));
    return depth;
  }

  /** Leaves the wait set, and tells whether a notification had already ended the wait. */
  public boolean endWait(HeapObject object) {
    return !of(object).waiters.remove(scheduler.current());
  }

  public void signal(HeapObject object, boolean all) {
    if (isIgnored()) {
      return;
    }
    List<VmThread> waiters = held(object).waiters;
    VmThread thread = scheduler.current();
    thread.effects++;
    if (all || waiters.size() < 2) {
      waiters.clear();
    } else {
      waiters.remove(choices.choose(Choices.Question.PICK, thread, waiters.size()));
      thread.points++;
    }
  }

  public boolean holds(HeapObject object) {
    return isIgnored() || ownerOf(object) == scheduler.current();
  }

  public @Nullable VmThread ownerOf(HeapObject object) {
    return object.monitor instanceof Monitor monitor ? monitor.owner : null;
  }

  /** Whether one thread works apart from the run, and must not wait for the run's threads. */
  private boolean isIgnored() {
    return heap.isLasting() || scheduler.isFrozen;
  }

  private void release(Monitor monitor) {
    monitor.owner = null;
    memory.synchronise(monitor.variable, Mode.RELEASE, 0);
  }

  private Monitor held(HeapObject object) {
    if (object.monitor instanceof Monitor monitor && monitor.owner == scheduler.current()) {
      return monitor;
    }
    throw new Thrown(IllegalMonitorStateException.class, "current thread is not owner");
  }

  private Monitor of(HeapObject object) {
    if (object.monitor == null) {
      heap.willChange(object);
      object.monitor = new Monitor(object);
    }
    return (Monitor) object.monitor;
  }
}
