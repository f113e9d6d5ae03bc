package dev.fencelint.explorer.guest;

import dev.fencelint.explorer.guest.InvokePatches.OfMethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Method handles, each as a function of boxed arguments. They do not check the types of a call. */
final class Handles {
  /** What a handle does. */
  interface Body {
    Object apply(Object[] arguments) throws Throwable;
  }

  private Handles() {}

  static Object invoke(Object handle, Object[] arguments) throws Throwable {
    return ((OfMethodHandle) handle).invokeWithArguments(arguments);
  }

  static MethodType methodType(String descriptor) {
    return MethodType.fromMethodDescriptorString(descriptor, ClassLoader.getSystemClassLoader());
  }

  static Field field(Class<?> owner, String name, Class<?> type, boolean isStatic)
      throws ReflectiveOperationException {
    Field field = Host.findField(owner, name);
    if (field == null || field.getType() != type) {
      throw new NoSuchFieldException("no such field: " + owner.getName() + "." + name);
    }
    if (Modifier.isStatic(field.getModifiers()) != isStatic) {
      throw new IllegalAccessException("no such field: " + owner.getName() + "." + name);
    }
    return field;
  }

  static OfMethodHandle find(Class<?> owner, String name, MethodType type)
      throws NoSuchMethodException {
    Executable method = Host.findMethod(owner, name, type.toMethodDescriptorString());
    if (method == null) {
      throw new NoSuchMethodException("no such method: " + owner.getName() + "." + name + type);
    }
    return of(method);
  }

  static OfMethodHandle of(Executable code) {
    Class<?> result =
        code instanceof Method method ? method.getReturnType() : code.getDeclaringClass();
    return of(code, MethodType.methodType(result, code.getParameterTypes()));
  }

  static OfMethodHandle getter(Field field) {
    return of(field, MethodType.methodType(field.getType()));
  }

  static OfMethodHandle setter(Field field) {
    return of(field, MethodType.methodType(void.class, field.getType()));
  }

  private static OfMethodHandle of(Member member, MethodType type) {
    if (member instanceof Constructor<?> || Modifier.isStatic(member.getModifiers())) {
      return new OfMethodHandle(type, arguments -> Host.use(member, null, arguments));
    }
    return new OfMethodHandle(
        type.insertParameterTypes(0, member.getDeclaringClass()),
        all -> Host.use(member, all[0], Arrays.copyOfRange(all, 1, all.length)));
  }

  static OfMethodHandle insert(OfMethodHandle target, int position, Object[] values) {
    return new OfMethodHandle(
        target.type.dropParameterTypes(position, position + values.length),
        arguments -> {
          List<Object> all = new ArrayList<>(Arrays.asList(arguments));
          all.addAll(position, Arrays.asList(values));
          return target.body.apply(all.toArray());
        });
  }

  static OfMethodHandle filterResult(OfMethodHandle target, OfMethodHandle filter) {
    return new OfMethodHandle(
        target.type.changeReturnType(filter.type.returnType()),
        arguments -> filter.body.apply(new Object[] {target.body.apply(arguments)}));
  }

  static OfMethodHandle constant(Class<?> type, Object value) {
    return new OfMethodHandle(MethodType.methodType(type), arguments -> value);
  }
}
