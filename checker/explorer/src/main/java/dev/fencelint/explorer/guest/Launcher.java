package dev.fencelint.explorer.guest;

import dev.fencelint.explorer.guest.ClassPatches.OfClassLoader;
import dev.fencelint.explorer.guest.ClassPatches.OfModule;
import dev.fencelint.explorer.guest.ThreadPatches.OfThread;
import dev.fencelint.explorer.guest.ThreadPatches.OfThreadGroup;

/** What the JVM itself does: starting up, initialising a class, and running a thread to its end. */
final class Launcher {
  private static final int MOST_CAUSES = 6;

  static OfThread main;
  static OfClassLoader loader;
  static OfModule module;

  private Launcher() {}

  static void createMain() {
    loader = new OfClassLoader("app");
    module = new OfModule(loader);
    OfThreadGroup group = new OfThreadGroup();
    group.name = "main";
    main = new OfThread(group);
  }

  static void boot() {
    Host.ensureInitialised(System.class);
    Host.ensureInitialised(java.lang.reflect.AccessibleObject.class);
  }

  static void prepare(Class<?> type) {
    Host.ensureInitialised(type);
  }

  static void initialise(Class<?> type) {
    try {
      for (Class<?> first : Host.initialisedFirst(type)) {
        Host.ensureInitialised(first);
      }
      Host.runInitialiser(type);
    } catch (Throwable e) {
      Host.endInitialiser(type, false);
      throw e instanceof Error error ? error : new ExceptionInInitializerError(e);
    }
    Host.endInitialiser(type, true);
  }

  /** A handler of the test's own may take an exception, but not a failed assertion. */
  @SuppressWarnings("DoNotCall")
  static void runThread(Thread thread) {
    try {
      thread.run();
    } catch (AssertionError e) {
      throw e;
    } catch (Throwable e) {
      Thread.UncaughtExceptionHandler handler = thread.getUncaughtExceptionHandler();
      if (handler.getClass() == ThreadGroup.class) {
        handler = Thread.getDefaultUncaughtExceptionHandler();
      }
      if (handler == null) {
        throw e;
      }
      handler.uncaughtException(thread, e);
    }
  }

  static void exit(int status) {
    if (status == 0) {
      Host.pass();
    } else {
      Host.freeze();
      fail(new IllegalStateException("System.exit(" + status + ")"));
    }
  }

  static void fail(Throwable exception) {
    Throwable[] chain = new Throwable[MOST_CAUSES];
    String[] texts = new String[MOST_CAUSES];
    int count = 0;
    for (Throwable cause = exception;
        cause != null && count < MOST_CAUSES;
        cause = cause.getCause()) {
      chain[count] = cause;
      texts[count++] = describe(cause);
    }
    Host.fail(chain, texts, count);
  }

  private static String describe(Throwable exception) {
    try {
      return String.valueOf(exception.toString());
    } catch (RuntimeException | Error e) {
      return exception.getClass().getName();
    }
  }
}
