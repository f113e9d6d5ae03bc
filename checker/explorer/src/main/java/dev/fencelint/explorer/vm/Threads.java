package dev.fencelint.explorer.vm;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.memory.Variable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Starts and ends threads, and keeps their permits and interrupts. */
public final class Threads {
  /** How many threads one run may start. */
  public static final int MAX_THREADS = 1_000;

  /** What a {@code Thread} object has in one run, whether or not it has been started. */
  private static final class State {
    final Variable permit;
    final Variable interrupt;
    final Variable end;
    @Nullable VmThread started;

    State(HeapObject thread) {
      permit = Variable.signal(Variable.Role.PERMIT, thread);
      interrupt = Variable.signal(Variable.Role.INTERRUPT, thread);
      end = Variable.signal(Variable.Role.END, thread);
    }
  }

  private final Machine machine;
  private final Memory memory;
  private final Scheduler scheduler;
  private final Map<HeapObject, State> states = new HashMap<>(8);
  private int named;
  private int created;

  Threads(Machine machine, Memory memory, Scheduler scheduler) {
    this.machine = machine;
    this.memory = memory;
    this.scheduler = scheduler;
    VmThread main = scheduler.current();
    if (main.object != null) {
      state(main.object).started = main;
    }
  }

  /** The number in the next name of the form {@code Thread-0}. */
  public int nextNumber() {
    return named++;
  }

  public long nextId() {
    scheduler.current().effects++;
    return ++created + (machine.heap.isLasting() ? 0L : 20L);
  }

  public void start(HeapObject object, boolean daemon) {
    State state = state(object);
    if (state.started != null) {
      throw new Thrown(IllegalThreadStateException.class, null);
    }
    if (machine.heap.isLasting() || scheduler.isFrozen) {
      throw new CannotRun("a thread that the JDK starts for itself is not modelled");
    }
    if (scheduler.threads().size() > MAX_THREADS) {
      throw CannotRun.pastLimit(MAX_THREADS, "threads", "an endless loop");
    }
    VmThread thread = new VmThread(scheduler.threads().size(), object);
    thread.isDaemon = daemon;
    thread.initialised.or(scheduler.current().initialised);
    thread.detour(machine.launcher.method("runThread", "(Ljava/lang/Thread;)V"), object.id);
    thread.start = Variable.signal(Variable.Role.START, object);
    state.started = thread;
    scheduler.threads().add(thread);
    memory.add(thread);
    memory.share(object);
    // First, so that a thread which finds this one alive also finds what came before its start.
    memory.synchronise(state.end, Mode.RELEASE, 1);
    memory.synchronise(thread.start, Mode.RELEASE, 1);
  }

  void resume(VmThread thread) {
    memory.switchTo(thread);
    if (thread.start != null) {
      memory.synchronise(thread.start, Mode.ACQUIRE, 0);
      thread.start = null;
    }
    memory.touched = false;
  }

  void end(VmThread thread) {
    thread.hasEnded = true;
    if (thread.object != null) {
      memory.synchronise(state(thread.object).end, Mode.RELEASE, 2);
    }
  }

  /** The thread of a {@code Thread} object, if it has been started; with what its end released. */
  public @Nullable VmThread observe(HeapObject object) {
    State state = state(object);
    memory.synchronise(state.end, Mode.ACQUIRE, 0);
    return state.started;
  }

  public void awaitEnd(HeapObject object, long nanos) {
    VmThread other = state(object).started;
    if (other != null) {
      blockInterruptibly(Wait.Reason.JOIN, object, nanos, () -> other.hasEnded);
    }
  }

  public void blockInterruptibly(
      Wait.Reason reason, @Nullable HeapObject subject, long nanos, BooleanSupplier isOver) {
    Variable interrupt = own().interrupt;
    scheduler.block(
        reason, subject, nanos, () -> interrupt.current() != 0 || isOver.getAsBoolean());
  }

  /** Takes the permit if there is one. It is volatile, as is the exchange in the JVM. */
  public boolean takePermit() {
    return memory.synchronise(own().permit, Mode.FULL, 0) != 0;
  }

  public void awaitPermit(long nanos) {
    Variable permit = own().permit;
    blockInterruptibly(Wait.Reason.PARK, null, nanos, () -> permit.current() != 0);
  }

  public void unpark(HeapObject object) {
    State state = state(object);
    if (state.started != null) {
      memory.synchronise(state.permit, Mode.FULL, 1);
    }
  }

  public void setInterrupted(HeapObject object, boolean interrupted) {
    memory.synchronise(state(object).interrupt, Mode.VOLATILE_STORE, interrupted ? 1 : 0);
  }

  public boolean isInterrupted(HeapObject object) {
    return memory.synchronise(state(object).interrupt, Mode.VOLATILE_LOAD, 0) != 0;
  }

  /** Asked after each sleep. */
  public boolean isInterruptPending() {
    scheduler.current().sleeps++;
    return own().interrupt.current() != 0;
  }

  private State own() {
    return state(requireNonNull(scheduler.current().object));
  }

  private State state(HeapObject thread) {
    return states.computeIfAbsent(thread, State::new);
  }
}
