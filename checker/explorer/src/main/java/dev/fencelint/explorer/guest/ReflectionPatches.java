package dev.fencelint.explorer.guest;

import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;

/** Reflection, without its checks of access. */
final class ReflectionPatches {
  private static final Object[] NONE = {};

  private ReflectionPatches() {}

  static Object call(Object member, Object receiver, Object[] arguments)
      throws InvocationTargetException {
    Object[] given = arguments == null ? NONE : arguments;
    if (given.length != ((Executable) member).getParameterCount()) {
      throw new IllegalArgumentException("wrong number of arguments");
    }
    try {
      return Host.use((Member) member, receiver, given);
    } catch (Throwable e) {
      throw new InvocationTargetException(e);
    }
  }

  static Number number(Object value) {
    return value instanceof Character character ? Integer.valueOf(character) : (Number) value;
  }

  @Patch("java.lang.reflect.Method")
  static class OfMethod {
    public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
      return call(this, receiver, arguments);
    }
  }

  @Patch("java.lang.reflect.Constructor")
  static class OfConstructor {
    Object newInstanceWithCaller(Object[] arguments, boolean checks, Class<?> caller)
        throws InvocationTargetException {
      return call(this, null, arguments);
    }
  }

  @Patch("java.lang.reflect.Field")
  static class OfField {
    public Object get(Object holder) throws Throwable {
      return Host.use((Member) (Object) this, holder, NONE);
    }

    public void set(Object holder, Object value) throws Throwable {
      Host.use((Member) (Object) this, holder, new Object[] {value});
    }

    public boolean getBoolean(Object holder) throws Throwable {
      return (Boolean) get(holder);
    }

    public int getInt(Object holder) throws Throwable {
      return number(get(holder)).intValue();
    }

    public long getLong(Object holder) throws Throwable {
      return number(get(holder)).longValue();
    }

    public double getDouble(Object holder) throws Throwable {
      return number(get(holder)).doubleValue();
    }

    public void setBoolean(Object holder, boolean value) throws Throwable {
      set(holder, value);
    }

    public void setInt(Object holder, int value) throws Throwable {
      set(holder, value);
    }

    public void setLong(Object holder, long value) throws Throwable {
      set(holder, value);
    }

    public void setDouble(Object holder, double value) throws Throwable {
      set(holder, value);
    }
  }

  @Patch("java.lang.reflect.Array")
  static class OfArray {
    public static Object get(Object array, int index) {
      return Host.elementHandle(array.getClass()).get(array, index);
    }

    public static void set(Object array, int index, Object value) {
      Host.elementHandle(array.getClass()).set(array, index, value);
    }
  }

  @Patch(value = "java.lang.reflect.Proxy", scope = Patch.Scope.CLASS)
  static class OfProxy {
    public static boolean isProxyClass(Class<?> type) {
      return false;
    }
  }
}
