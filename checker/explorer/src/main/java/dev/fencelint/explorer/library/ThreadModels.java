package dev.fencelint.explorer.library;

import static dev.fencelint.explorer.library.Library.HOST;

import dev.fencelint.explorer.classes.Classes;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.vm.Call;
import dev.fencelint.explorer.vm.Ending;
import dev.fencelint.explorer.vm.StackTraces;
import dev.fencelint.explorer.vm.VmThread;
import dev.fencelint.explorer.vm.Wait;
import java.util.ArrayList;
import java.util.List;

/** Threads, monitors, parking, time, and how a run ends. */
final class ThreadModels {
  private static final String THREAD = "java/lang/Thread";

  /** The wall clock of every run starts on 1 January 2026. */
  private static final long EPOCH_NANOS = 1_767_225_600_000_000_000L;

  private ThreadModels() {}

  static void addTo(Library library) {
    library.gives(THREAD, "currentThread currentCarrierThread", ThreadModels::current);
    library.does(THREAD, "yield onSpinWait", call -> call.run.scheduler.giveWay());
    library.gives(THREAD, "nextThreadNum", call -> call.run.threads.nextNumber());
    library.gives(THREAD, "genThreadName", ThreadModels::nextName);
    library.tests(THREAD, "holdsLock", call -> call.run.monitors.holds(call.object(0)));
    library.tests(THREAD, "isInterrupted", call -> call.run.threads.isInterrupted(call.object(0)));
    library.tests(THREAD, "isAlive alive", ThreadModels::isAlive);
    library.gives(THREAD, "activeCount", ThreadModels::countLive);
    library.ignores(THREAD, "ensureMaterializedForStackWalk findScopedValueBindings blockedOn");
    library.refuses(
        THREAD, "getAllStackTraces enumerate stop suspend resume", "it is not modelled");
    library.refuses(
        "java/lang/ThreadGroup", "activeCount enumerate interrupt", "it is not modelled");

    library.gives(HOST, "nextThreadId", call -> call.run.threads.nextId());
    library.does(HOST, "start", call -> call.run.threads.start(call.object(0), call.flag(1)));
    library.gives(HOST, "stateOf", call -> call.constants().intern(stateOf(call).name()).id);
    library.does(HOST, "awaitEnd", call -> call.run.threads.awaitEnd(call.object(0), call.raw(1)));
    library.does(
        HOST,
        "sleep",
        call ->
            call.run.threads.blockInterruptibly(Wait.Reason.SLEEP, null, call.raw(0), () -> false));
    library.does(
        HOST,
        "setInterrupted",
        call -> call.run.threads.setInterrupted(call.object(0), call.flag(1)));
    library.tests(HOST, "isInterruptPending", call -> call.run.threads.isInterruptPending());
    library.tests(HOST, "takePermit", call -> call.run.threads.takePermit());
    library.does(HOST, "awaitPermit", call -> call.run.threads.awaitPermit(call.raw(0)));
    library.does(HOST, "unpark", call -> call.run.threads.unpark(call.object(0)));

    library.gives(
        HOST,
        "beginWait",
        call -> call.run.monitors.beginWait(call.object(0), call.raw(1), call.run.threads));
    library.tests(HOST, "endWait", call -> call.run.monitors.endWait(call.object(0)));
    library.gives(
        HOST,
        "reenter",
        call -> call.run.monitors.enter(call.object(0), call.integer(1)) ? 0 : call.again());
    library.gives("java/lang/Object", "wait(J)V", ThreadModels::await);
    library.does(
        "java/lang/Object", "notify", call -> call.run.monitors.signal(call.object(0), false));
    library.does(
        "java/lang/Object", "notifyAll", call -> call.run.monitors.signal(call.object(0), true));

    library.gives("java/lang/System", "nanoTime", call -> call.run.scheduler.nanoTime());
    library.gives("java/lang/System", "currentTimeMillis", call -> wallClock(call) / 1_000_000);
    library.gives(
        "jdk/internal/misc/VM",
        "getNanoTimeAdjustment",
        call -> wallClock(call) - call.raw(0) * 1_000_000_000);
    library.gives(HOST, "random", call -> call.run.random());

    library.does(HOST, "pass", call -> call.run.end(new Ending.Passed()));
    library.does(HOST, "fail", ThreadModels::fail);
    library.does(HOST, "freeze", call -> call.run.freeze());
  }

  private static long await(Call call) {
    VmClass models = call.classes().load(Classes.GUEST + "ThreadPatches");
    return call.passTo(models.method("await", "(Ljava/lang/Object;J)V"));
  }

  private static long current(Call call) {
    return call.thread.object == null ? 0 : call.thread.object.id;
  }

  private static long nextName(Call call) {
    return call.constants().intern("Thread-" + call.run.threads.nextNumber()).id;
  }

  private static long wallClock(Call call) {
    return EPOCH_NANOS + call.run.scheduler.nanoTime();
  }

  private static boolean isAlive(Call call) {
    VmThread thread = call.run.threads.observe(call.object(0));
    return thread != null && !thread.hasEnded;
  }

  private static long countLive(Call call) {
    call.thread.effects++;
    return call.run.scheduler.threads().stream().filter(thread -> !thread.hasEnded).count();
  }

  private static Thread.State stateOf(Call call) {
    VmThread thread = call.run.threads.observe(call.object(0));
    call.thread.effects++;
    if (thread == null || thread.hasEnded) {
      return thread == null ? Thread.State.NEW : Thread.State.TERMINATED;
    }
    Wait wait = thread.waiting;
    if (wait == null || call.run.scheduler.isReady(thread)) {
      return Thread.State.RUNNABLE;
    }
    return switch (wait.reason()) {
      case SPIN, CLASS -> Thread.State.RUNNABLE;
      case MONITOR -> Thread.State.BLOCKED;
      default ->
          wait.deadline() == Wait.FOREVER ? Thread.State.WAITING : Thread.State.TIMED_WAITING;
    };
  }

  private static void fail(Call call) {
    List<Ending.Cause> causes = new ArrayList<>();
    for (int i = 0; i < call.integer(2); i++) {
      HeapObject exception = call.heap().get(call.object(0).slots[i]);
      String text = call.constants().text(call.heap().get(call.object(1).slots[i]));
      causes.add(new Ending.Cause(exception.type.javaName(), text, StackTraces.of(exception)));
    }
    call.run.end(new Ending.Threw(call.thread, causes));
  }
}
