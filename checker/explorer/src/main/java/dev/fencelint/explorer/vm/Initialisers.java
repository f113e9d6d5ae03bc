package dev.fencelint.explorer.vm;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Origin;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.memory.Variable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Class initialisation, as in JLS 12.4.2: afresh in each run for the user's classes, else once. */
public final class Initialisers {
  private static final class Progress {
    final VmThread thread;
    final int eventsBefore;
    boolean isOver;
    boolean hasFailed;

    /** Null if the initialiser touched nothing shared. */
    @Nullable Variable end;

    Progress(VmThread thread) {
      this.thread = thread;
      eventsBefore = thread.events.size();
    }
  }

  private final Machine machine;
  private final Memory memory;
  private final Scheduler scheduler;
  private final Map<VmClass, Progress> begun = new HashMap<>(8);

  Initialisers(Machine machine, Memory memory, Scheduler scheduler) {
    this.machine = machine;
    this.memory = memory;
    this.scheduler = scheduler;
  }

  /**
   * Whether the thread may use the class. If not, the thread has been blocked or sent to initialise
   * it, and must then repeat its instruction.
   */
  public boolean ensure(VmThread thread, VmClass type) {
    if (type.isReady || thread.initialised.get(type.number)) {
      return true;
    }
    Progress progress = begun.get(type);
    return progress == null ? begin(thread, type) : await(thread, type, progress);
  }

  private boolean begin(VmThread thread, VmClass type) {
    if (hasNothingToRun(type)) {
      type.isReady = true;
      return true;
    }
    boolean lasting = machine.heap.isLasting();
    if (type.origin != Origin.USER && !lasting) {
      machine.prepare(type);
      return true;
    }
    if (type.origin == Origin.USER && lasting) {
      throw new CannotRun(
          "a framework that sets itself up with " + type.javaName() + " is not modelled");
    }
    begun.put(type, new Progress(thread));
    thread.effects++;
    thread.detour(machine.linker.initialise(), machine.constants.mirror(type));
    return false;
  }

  private static boolean hasNothingToRun(VmClass type) {
    return type.isReady
        || (type.declaredMethod("<clinit>", "()V") == null
            && type.initialisedFirst().stream().allMatch(Initialisers::hasNothingToRun));
  }

  private boolean await(VmThread thread, VmClass type, Progress progress) {
    if (progress.hasFailed) {
      throw new Thrown(NoClassDefFoundError.class, "Could not initialize class " + type.javaName());
    }
    if (progress.isOver) {
      if (progress.end != null) {
        memory.synchronise(progress.end, Mode.ACQUIRE, 0);
      }
      thread.initialised.set(type.number);
      return true;
    }
    if (progress.thread == thread || scheduler.isFrozen) {
      return true;
    }
    HeapObject mirror = machine.heap.get(machine.constants.mirror(type));
    scheduler.block(Wait.Reason.CLASS, mirror, Wait.FOREVER, () -> progress.isOver);
    return false;
  }

  /**
   * An initialiser that touched nothing shared could as well have run before the test, as it has in
   * a JVM that is warm. It then passes on only what it built, and hides no race of its caller's.
   */
  public void end(VmClass type, boolean succeeded) {
    Progress progress = requireNonNull(begun.get(type));
    progress.isOver = true;
    progress.hasFailed = !succeeded;
    if (machine.heap.isLasting()) {
      type.isReady = succeeded;
      return;
    }
    HeapObject statics = machine.constants.statics(type);
    if (progress.thread.events.size() == progress.eventsBefore) {
      memory.freeze(statics);
    } else {
      progress.end = Variable.signal(Variable.Role.CLASS, statics);
      memory.synchronise(progress.end, Mode.RELEASE, 1);
    }
    progress.thread.initialised.set(type.number, succeeded);
  }
}
