package dev.fencelint.explorer.guest;

import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The package {@code java.lang.invoke}, whose real code has the JVM generate classes. */
final class InvokePatches {
  private InvokePatches() {}

  @Patch(value = "java.lang.invoke.VarHandle", scope = Patch.Scope.CLASS)
  static class OfVarHandle {}

  @Patch(value = "java.lang.invoke.MethodHandle", scope = Patch.Scope.CLASS)
  static class OfMethodHandle {
    final MethodType type;
    final Handles.Body body;

    OfMethodHandle(MethodType type, Handles.Body body) {
      this.type = type;
      this.body = body;
    }

    public MethodType type() {
      return type;
    }

    public Object invokeWithArguments(Object[] arguments) throws Throwable {
      // A call that collects its last arguments into an array ends here too.
      return arguments.length == type.parameterCount() ? body.apply(arguments) : invokeVarargs();
    }

    native Object invokeVarargs();

    public OfMethodHandle asType(MethodType other) {
      return new OfMethodHandle(other, body);
    }

    public OfMethodHandle bindTo(Object receiver) {
      return Handles.insert(this, 0, new Object[] {receiver});
    }
  }

  @Patch(value = "java.lang.invoke.MethodHandles", scope = Patch.Scope.CLASS)
  static class OfMethodHandles {
    public static OfLookup lookup() {
      return new OfLookup(OfReflection.getCallerClass());
    }

    public static OfLookup publicLookup() {
      return new OfLookup(Object.class);
    }

    public static OfLookup privateLookupIn(Class<?> type, OfLookup caller) {
      return new OfLookup(type);
    }

    public static VarHandle arrayElementVarHandle(Class<?> array) {
      return Host.elementHandle(array);
    }

    public static VarHandle byteArrayViewVarHandle(Class<?> view, ByteOrder order) {
      return Host.viewHandle(view, byte[].class, order == ByteOrder.BIG_ENDIAN);
    }

    public static VarHandle byteBufferViewVarHandle(Class<?> view, ByteOrder order) {
      return Host.viewHandle(view, ByteBuffer.class, order == ByteOrder.BIG_ENDIAN);
    }

    public static OfMethodHandle insertArguments(
        OfMethodHandle target, int position, Object[] values) {
      return Handles.insert(target, position, values);
    }

    public static OfMethodHandle explicitCastArguments(OfMethodHandle target, MethodType type) {
      return target.asType(type);
    }

    public static OfMethodHandle filterReturnValue(OfMethodHandle target, OfMethodHandle filter) {
      return Handles.filterResult(target, filter);
    }

    public static OfMethodHandle constant(Class<?> type, Object value) {
      return Handles.constant(type, value);
    }
  }

  @Patch("jdk.internal.reflect.Reflection")
  static class OfReflection {
    static native Class<?> getCallerClass();
  }

  @Patch(value = "java.lang.invoke.MethodHandles$Lookup", scope = Patch.Scope.CLASS)
  static class OfLookup {
    final Class<?> lookupClass;

    OfLookup(Class<?> lookupClass) {
      this.lookupClass = lookupClass;
    }

    public Class<?> lookupClass() {
      return lookupClass;
    }

    public OfLookup in(Class<?> type) {
      return new OfLookup(type);
    }

    public Class<?> ensureInitialized(Class<?> type) {
      Host.ensureInitialised(type);
      return type;
    }

    public Class<?> findClass(String name) throws ClassNotFoundException {
      return Class.forName(name, false, lookupClass.getClassLoader());
    }

    public VarHandle findVarHandle(Class<?> owner, String name, Class<?> type)
        throws ReflectiveOperationException {
      return Host.fieldHandle(Handles.field(owner, name, type, false));
    }

    public VarHandle findStaticVarHandle(Class<?> owner, String name, Class<?> type)
        throws ReflectiveOperationException {
      return Host.fieldHandle(Handles.field(owner, name, type, true));
    }

    public VarHandle unreflectVarHandle(Field field) {
      return Host.fieldHandle(field);
    }

    public OfMethodHandle findVirtual(Class<?> owner, String name, MethodType type)
        throws NoSuchMethodException {
      return Handles.find(owner, name, type);
    }

    public OfMethodHandle findStatic(Class<?> owner, String name, MethodType type)
        throws NoSuchMethodException {
      return Handles.find(owner, name, type);
    }

    public OfMethodHandle findConstructor(Class<?> owner, MethodType type)
        throws NoSuchMethodException {
      return Handles.find(owner, "<init>", type);
    }

    public OfMethodHandle findGetter(Class<?> owner, String name, Class<?> type)
        throws ReflectiveOperationException {
      return Handles.getter(Handles.field(owner, name, type, false));
    }

    public OfMethodHandle findStaticGetter(Class<?> owner, String name, Class<?> type)
        throws ReflectiveOperationException {
      return Handles.getter(Handles.field(owner, name, type, true));
    }

    public OfMethodHandle findSetter(Class<?> owner, String name, Class<?> type)
        throws ReflectiveOperationException {
      return Handles.setter(Handles.field(owner, name, type, false));
    }

    public OfMethodHandle unreflect(Method method) {
      return Handles.of(method);
    }

    public OfMethodHandle unreflectConstructor(Constructor<?> constructor) {
      return Handles.of(constructor);
    }

    public OfMethodHandle unreflectGetter(Field field) {
      return Handles.getter(field);
    }

    public OfMethodHandle unreflectSetter(Field field) {
      return Handles.setter(field);
    }
  }

  @Patch(value = "java.lang.invoke.CallSite", scope = Patch.Scope.CLASS)
  static class OfCallSite {}

  @Patch(value = "java.lang.invoke.ConstantCallSite", scope = Patch.Scope.CLASS)
  static class OfConstantCallSite {
    final OfMethodHandle constant;

    OfConstantCallSite(OfMethodHandle target) {
      constant = target;
    }

    public OfMethodHandle getTarget() {
      return constant;
    }
  }
}
