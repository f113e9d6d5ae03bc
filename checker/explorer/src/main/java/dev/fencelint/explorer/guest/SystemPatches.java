package dev.fencelint.explorer.guest;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Properties;

/** The JDK's start, and what it would ask of the JVM or the operating system. */
final class SystemPatches {
  private SystemPatches() {}

  @Patch(value = "java.lang.System", scope = Patch.Scope.INITIALISER)
  static class OfSystem {
    static Properties props;
    static String lineSeparator;
    static InputStream in;
    static PrintStream out;
    static PrintStream err;

    static {
      setJavaLangAccess();
      lineSeparator = "\n";
      props = new Properties();
      String[] properties = Host.properties();
      for (int i = 0; i < properties.length; i += 2) {
        props.put(properties[i], properties[i + 1]);
      }
      in = new ByteArrayInputStream(new byte[0]);
      out = new Console();
      err = new Console();
    }

    static native void setJavaLangAccess();

    public static void setIn(InputStream stream) {
      in = stream;
    }

    public static void setOut(PrintStream stream) {
      out = stream;
    }

    public static void setErr(PrintStream stream) {
      err = stream;
    }

    public static String getenv(String name) {
      return null;
    }

    public static Map<String, String> getenv() {
      return Map.of();
    }

    public static System.Logger getLogger(String name) {
      return new PrintingLogger(name);
    }
  }

  @Patch("java.lang.Runtime")
  static class OfRuntime {
    public void exit(int status) {
      Launcher.exit(status);
    }

    public void halt(int status) {
      Launcher.exit(status);
    }
  }

  @Patch("java.lang.Throwable")
  static class OfThrowable {
    static StackTraceElement[] UNASSIGNED_STACK;
    StackTraceElement[] stackTrace;

    StackTraceElement[] getOurStackTrace() {
      return stackTrace == null || stackTrace == UNASSIGNED_STACK
          ? Host.stackTrace(this)
          : stackTrace;
    }
  }

  @Patch(value = "jdk.internal.misc.UnsafeConstants", scope = Patch.Scope.INITIALISER)
  static class OfUnsafeConstants {
    static int ADDRESS_SIZE0 = 8;
    static int PAGE_SIZE = 4096;
    static boolean UNALIGNED_ACCESS = true;
  }

  /** Nothing is collected, so only the program clears a reference. */
  @Patch(value = "java.lang.ref.Reference", scope = Patch.Scope.INITIALISER)
  static class OfReference {
    Object referent;

    public Object get() {
      return referent;
    }

    boolean refersTo0(Object object) {
      return referent == object;
    }

    void clear0() {
      referent = null;
    }
  }

  @Patch("java.lang.ref.PhantomReference")
  static class OfPhantomReference extends OfReference {
    @Override
    boolean refersTo0(Object object) {
      return referent == object;
    }

    @Override
    void clear0() {
      referent = null;
    }
  }

  @Patch(value = "java.lang.ref.Cleaner", scope = Patch.Scope.CLASS)
  static class OfCleaner {
    OfCleaner(Object threads) {}

    public static OfCleaner create() {
      return create(null);
    }

    public static OfCleaner create(Object threads) {
      return new OfCleaner(threads);
    }

    public java.lang.ref.Cleaner.Cleanable register(Object object, Runnable action) {
      return new Cleaning(action);
    }
  }

  /** An action that runs at most once. */
  static final class Cleaning extends java.util.concurrent.atomic.AtomicBoolean
      implements java.lang.ref.Cleaner.Cleanable {
    private static final long serialVersionUID = 1;

    private final transient Runnable action;

    Cleaning(Runnable action) {
      this.action = action;
    }

    @Override
    public void clean() {
      if (!getAndSet(true)) {
        action.run();
      }
    }
  }

  /** The real one keeps all direct buffers in a list, under a lock. */
  @Patch(value = "jdk.internal.ref.Cleaner", scope = Patch.Scope.CLASS)
  static class OfBufferCleaner {
    OfBufferCleaner(Runnable action) {}

    public static OfBufferCleaner create(Object buffer, Runnable action) {
      return new OfBufferCleaner(action);
    }

    public void clean() {}
  }

  @Patch(value = "java.nio.file.FileSystems", scope = Patch.Scope.CLASS)
  static class OfFileSystems {}

  @Patch(value = "java.net.Socket", scope = Patch.Scope.CLASS)
  static class OfSocket {}

  @Patch(value = "java.net.ServerSocket", scope = Patch.Scope.CLASS)
  static class OfServerSocket {}

  @Patch(value = "java.net.InetAddress", scope = Patch.Scope.CLASS)
  static class OfInetAddress {}

  @Patch(value = "java.lang.ProcessBuilder", scope = Patch.Scope.CLASS)
  static class OfProcessBuilder {}

  /** A test may ask for its own process's number, and nothing else. */
  @Patch(value = "java.lang.ProcessHandleImpl", scope = Patch.Scope.CLASS)
  static class OfProcessHandle {
    final long pid;

    OfProcessHandle(long pid) {
      this.pid = pid;
    }

    public static OfProcessHandle current() {
      return new OfProcessHandle(1);
    }

    public long pid() {
      return pid;
    }
  }
}
