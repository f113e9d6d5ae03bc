package dev.fencelint.explorer.guest;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;

/** What the models ask of the interpreter. The {@code library} package has the answers. */
final class Host {
  static final long FOREVER = Long.MAX_VALUE;

  private Host() {}

  static native long nextThreadId();

  static native void start(Object thread, boolean daemon);

  /** The name of its {@code Thread.State}. */
  static native String stateOf(Object thread);

  /** This and the other waits also end at an interrupt, and leave its flag set. */
  static native void awaitEnd(Object thread, long nanos);

  static native void sleep(long nanos);

  static native void setInterrupted(Object thread, boolean interrupted);

  /** Unlike {@code isInterrupted} it is no access, so that a sleep orders nothing. */
  static native boolean isInterruptPending();

  static native boolean takePermit();

  static native void awaitPermit(long nanos);

  static native void unpark(Object thread);

  /** Returns how often the monitor had been entered. */
  static native int beginWait(Object monitor, long nanos);

  /** Returns whether the thread was notified. */
  static native boolean endWait(Object monitor);

  static native void reenter(Object monitor, int depth);

  static native long random();

  /** Stops the other threads, and the recording of events. */
  static native void freeze();

  static native void pass();

  static native void fail(Throwable[] chain, String[] texts, int count);

  static native StackTraceElement[] stackTrace(Object exception);

  static native void print(String text);

  /** Names and values, in turn. */
  static native String[] properties();

  static native String[] numberSymbols(String locale);

  static native String[] dateSymbols(String locale);

  static native String zoneName(String id, boolean daylight, int style, String locale);

  static native boolean isOfJdk(Object type);

  /** Null if there is none; likewise for a field and a method. */
  static native Class<?> findClass(String name);

  static native Field findField(Object owner, String name);

  static native Executable findMethod(Object owner, String name, String descriptor);

  /** Calls a method or a constructor; reads a field, or writes it if there is an argument. */
  static native Object use(Member member, Object receiver, Object[] arguments) throws Throwable;

  static native boolean hasResource(String name);

  /** Is refused. */
  static native Object openFile();

  static native Class<?>[] providers(Class<?> service);

  static native void ensureInitialised(Class<?> type);

  static native Class<?>[] initialisedFirst(Class<?> type);

  static native void runInitialiser(Class<?> type);

  static native void endInitialiser(Class<?> type, boolean succeeded);

  static native VarHandle fieldHandle(Field field);

  static native VarHandle elementHandle(Class<?> array);

  static native VarHandle viewHandle(Class<?> array, Class<?> holder, boolean swapsBytes);
}
