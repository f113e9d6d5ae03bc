package dev.fencelint.explorer.guest;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Threads, parking and waiting. Unlike the JDK's, these take no locks that would order threads. */
final class ThreadPatches {
  private ThreadPatches() {}

  static long timeout(long millis) {
    if (millis < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    return millis == 0 ? Host.FOREVER : TimeUnit.MILLISECONDS.toNanos(millis);
  }

  static void checkInterrupt(String message) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException(message);
    }
  }

  /** {@code Object.wait}, which no class can declare again. */
  static void await(Object monitor, long millis) throws InterruptedException {
    int depth = Host.beginWait(monitor, timeout(millis));
    boolean notified = Host.endWait(monitor);
    Host.reenter(monitor, depth);
    if (!notified) {
      checkInterrupt(null);
    }
  }

  @Patch("java.lang.Thread")
  static class OfThread {
    private static final int NO_INHERITED_LOCALS = 4;

    String name;
    long tid;
    Object contextClassLoader;
    OfThreadLocalMap inheritableThreadLocals;
    Thread.UncaughtExceptionHandler uncaughtExceptionHandler;
    long threadLocalRandomSeed;
    int threadLocalRandomProbe;
    Object scopedValueBindings;
    Object container;
    Object parkBlocker;

    final Runnable task;
    final Object home;
    boolean runsAsDaemon;
    boolean standsForVirtual;
    int rank;
    Object[] scopedValues;

    /** The main thread. */
    OfThread(OfThreadGroup group) {
      task = null;
      home = group;
      name = "main";
      tid = 1;
      rank = Thread.NORM_PRIORITY;
      contextClassLoader = Launcher.loader;
      scopedValueBindings = Thread.class;
    }

    /** Where all constructors lead in JDK 17; the next two are those of 21 and 24. */
    OfThread(
        ThreadGroup group,
        Runnable task,
        String name,
        long stack,
        Object context,
        boolean inherits) {
      this(
          group,
          requireNonNull(name, "name cannot be null"),
          inherits ? 0 : NO_INHERITED_LOCALS,
          task,
          stack);
    }

    OfThread(
        ThreadGroup group, String name, int traits, Runnable task, long stack, Object context) {
      this(group, name, traits, task, stack);
    }

    OfThread(ThreadGroup group, String name, int traits, Runnable task, long stack) {
      OfThread parent = currentThread();
      this.task = task;
      this.name = name == null ? genThreadName() : name;
      home = group == null ? parent.home : group;
      tid = Host.nextThreadId();
      runsAsDaemon = parent.runsAsDaemon;
      rank = parent.rank;
      contextClassLoader = parent.contextClassLoader;
      scopedValueBindings = Thread.class;
      if ((traits & NO_INHERITED_LOCALS) == 0 && parent.inheritableThreadLocals != null) {
        inheritableThreadLocals = OfThreadLocal.createInheritedMap(parent.inheritableThreadLocals);
      }
    }

    static native OfThread currentThread();

    static native String genThreadName();

    native boolean isAlive();

    native boolean isInterrupted();

    public void start() {
      Host.start(this, runsAsDaemon);
    }

    void start(Object container) {
      this.container = container;
      start();
    }

    public void run() {
      if (task != null) {
        task.run();
      }
    }

    public void join(long millis) throws InterruptedException {
      long nanos = timeout(millis);
      Host.awaitEnd(this, nanos);
      if (isAlive()) {
        checkInterrupt(null);
      }
    }

    public static void sleep(long millis) throws InterruptedException {
      sleepNanos(millis == 0 ? 0 : timeout(millis));
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
      sleep(nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
    }

    public static void sleep(Duration duration) throws InterruptedException {
      sleepNanos(Math.max(0, TimeUnit.NANOSECONDS.convert(duration)));
    }

    static void sleepNanos(long nanos) throws InterruptedException {
      Host.sleep(nanos);
      if (Host.isInterruptPending()) {
        checkInterrupt("sleep interrupted");
      }
    }

    public void interrupt() {
      Host.setInterrupted(this, true);
      Host.unpark(this);
    }

    public static boolean interrupted() {
      OfThread thread = currentThread();
      boolean interrupted = thread.isInterrupted();
      if (interrupted) {
        Host.setInterrupted(thread, false);
      }
      return interrupted;
    }

    public Thread.State getState() {
      return threadState();
    }

    Thread.State threadState() {
      return Thread.State.valueOf(Host.stateOf(this));
    }

    public void setDaemon(boolean on) {
      if (isAlive()) {
        throw new IllegalThreadStateException();
      }
      daemon(on);
    }

    void daemon(boolean on) {
      runsAsDaemon = on;
    }

    public boolean isDaemon() {
      return runsAsDaemon;
    }

    public boolean isVirtual() {
      return standsForVirtual;
    }

    public void setPriority(int priority) {
      if (priority < Thread.MIN_PRIORITY || priority > Thread.MAX_PRIORITY) {
        throw new IllegalArgumentException();
      }
      priority(priority);
    }

    void priority(int priority) {
      rank = priority;
    }

    public int getPriority() {
      return rank;
    }

    public void setName(String name) {
      this.name = requireNonNull(name, "name cannot be null");
    }

    public ThreadGroup getThreadGroup() {
      return (ThreadGroup) home;
    }

    public Thread.UncaughtExceptionHandler getUncaughtExceptionHandler() {
      return uncaughtExceptionHandler == null ? getThreadGroup() : uncaughtExceptionHandler;
    }

    public StackTraceElement[] getStackTrace() {
      return this == currentThread() ? new Exception().getStackTrace() : new StackTraceElement[0];
    }

    Object terminatingThreadLocals() {
      return null;
    }

    static Object[] scopedValueCache() {
      return currentThread().scopedValues;
    }

    static void setScopedValueCache(Object[] cache) {
      currentThread().scopedValues = cache;
    }
  }

  @Patch("java.lang.ThreadGroup")
  static class OfThreadGroup {
    String name;
  }

  @Patch("java.lang.ThreadLocal")
  static class OfThreadLocal {
    static native OfThreadLocalMap createInheritedMap(OfThreadLocalMap parent);
  }

  @Patch("java.lang.ThreadLocal$ThreadLocalMap")
  static class OfThreadLocalMap {}

  /** A virtual thread is a daemon like any other here. */
  @Patch("java.lang.ThreadBuilders")
  static class OfThreadBuilders {
    static Object newVirtualThread(Object scheduler, String name, int traits, Runnable task) {
      OfThread thread = new OfThread(null, name == null ? "" : name, traits, task, 0);
      thread.runsAsDaemon = true;
      thread.standsForVirtual = true;
      return thread;
    }
  }

  @Patch(value = "jdk.internal.vm.SharedThreadContainer", scope = Patch.Scope.CLASS)
  static class OfSharedThreadContainer {
    OfSharedThreadContainer(String name) {}

    public static OfSharedThreadContainer create(String name) {
      return new OfSharedThreadContainer(name);
    }

    public void start(Thread thread) {
      thread.start();
    }

    public void close() {}
  }

  @Patch("jdk.internal.misc.Unsafe")
  static class OfUnsafe {
    static native OfUnsafe getUnsafe();

    native byte getByte(long address);

    public void park(boolean isAbsolute, long time) {
      if (Host.takePermit()) {
        return;
      }
      if (isAbsolute) {
        long millis = Math.max(0, time - System.currentTimeMillis());
        Host.awaitPermit(TimeUnit.MILLISECONDS.toNanos(millis));
      } else {
        Host.awaitPermit(time == 0 ? Host.FOREVER : Math.max(0, time));
      }
      Host.takePermit();
    }

    public void unpark(Object thread) {
      if (thread != null) {
        Host.unpark(thread);
      }
    }

    public void throwException(Throwable exception) throws Throwable {
      throw exception;
    }
  }

  /** Parks virtual threads like the others. */
  @Patch("java.util.concurrent.locks.LockSupport")
  static class OfLockSupport {
    public static void unpark(Thread thread) {
      OfUnsafe.getUnsafe().unpark(thread);
    }

    public static void park() {
      park(null, false, 0);
    }

    public static void park(Object blocker) {
      park(blocker, false, 0);
    }

    public static void parkNanos(long nanos) {
      parkNanos(null, nanos);
    }

    public static void parkNanos(Object blocker, long nanos) {
      if (nanos > 0) {
        park(blocker, false, nanos);
      }
    }

    public static void parkUntil(long deadline) {
      park(null, true, deadline);
    }

    public static void parkUntil(Object blocker, long deadline) {
      park(blocker, true, deadline);
    }

    static void park(Object blocker, boolean isAbsolute, long time) {
      OfThread thread = OfThread.currentThread();
      thread.parkBlocker = blocker;
      OfUnsafe.getUnsafe().park(isAbsolute, time);
      thread.parkBlocker = null;
    }
  }

  /** Seeds come from the run's choices, and not from counters that all threads update. */
  @Patch("java.util.concurrent.ThreadLocalRandom")
  static class OfThreadLocalRandom {
    static void localInit() {
      OfThread thread = OfThread.currentThread();
      thread.threadLocalRandomSeed = Host.random();
      thread.threadLocalRandomProbe = (int) thread.tid * 0x9e3779b9;
    }
  }

  @Patch("java.util.Random")
  static class OfRandom {
    static long seedUniquifier() {
      return Host.random();
    }
  }
}
