package dev.fencelint.explorer.guest;

import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Classes, with one class loader and one module for all that are not the JDK's. */
final class ClassPatches {
  private ClassPatches() {}

  static Class<?> load(String name) throws ClassNotFoundException {
    Class<?> type = name.indexOf('/') < 0 ? Host.findClass(name) : null;
    if (type == null) {
      throw new ClassNotFoundException(name);
    }
    return type;
  }

  /** The JDK would first make an object for every method of the class. */
  static Member find(Object owner, String name, Class<?>[] parameters) {
    StringBuilder descriptor = new StringBuilder("(");
    for (int i = 0; parameters != null && i < parameters.length; i++) {
      descriptor.append(parameters[i].descriptorString());
    }
    return name.startsWith("<") ? null : Host.findMethod(owner, name, descriptor + ")");
  }

  /** It caches nothing, since a cache would order the threads that use it. */
  @Patch("java.lang.Class")
  static class OfClass {
    native boolean isEnum();

    public static Class<?> forName(String name) throws ClassNotFoundException {
      return forName(name, true, null);
    }

    public static Class<?> forName(String name, boolean initialise, ClassLoader loader)
        throws ClassNotFoundException {
      Class<?> type = load(name);
      if (initialise) {
        Host.ensureInitialised(type);
      }
      return type;
    }

    public OfClassLoader getClassLoader() {
      return getClassLoader0();
    }

    OfClassLoader getClassLoader0() {
      return Host.isOfJdk(this) ? null : Launcher.loader;
    }

    public OfModule getModule() {
      return Launcher.module;
    }

    public InputStream getResourceAsStream(String name) {
      return (InputStream) getResource(name);
    }

    OfReflectionData reflectionData() {
      return new OfReflectionData(0);
    }

    public Field getDeclaredField(String name) throws NoSuchFieldException {
      Field field = Host.findField(this, name);
      if (field == null || field.getDeclaringClass() != (Object) this) {
        throw new NoSuchFieldException(name);
      }
      return field;
    }

    public Object getDeclaredMethod(String name, Class<?>[] parameters)
        throws NoSuchMethodException {
      Member method = find(this, name, parameters);
      if (method == null || method.getDeclaringClass() != (Object) this) {
        throw new NoSuchMethodException(name);
      }
      return method;
    }

    public Object getMethod(String name, Class<?>[] parameters) throws NoSuchMethodException {
      Member method = find(this, name, parameters);
      if (method == null || !java.lang.reflect.Modifier.isPublic(method.getModifiers())) {
        throw new NoSuchMethodException(name);
      }
      return method;
    }

    Object[] getEnumConstantsShared() throws Throwable {
      Member values = isEnum() ? Host.findMethod(this, "values", "()") : null;
      return values == null ? null : (Object[]) Host.use(values, null, null);
    }

    public Object getResource(String name) {
      String folder = ((Class<?>) (Object) this).getPackageName().replace('.', '/');
      return Launcher.loader.getResource(
          name.startsWith("/") ? name.substring(1) : folder + "/" + name);
    }
  }

  @Patch("java.lang.Class$ReflectionData")
  static class OfReflectionData {
    int redefinedCount;

    OfReflectionData(int redefinedCount) {
      this.redefinedCount = redefinedCount;
    }
  }

  @Patch(value = "java.lang.ClassLoader", scope = Patch.Scope.CLASS)
  static class OfClassLoader {
    final String name;

    OfClassLoader(String name) {
      this.name = name;
    }

    public static OfClassLoader getSystemClassLoader() {
      return Launcher.loader;
    }

    public static OfClassLoader getPlatformClassLoader() {
      return Launcher.loader;
    }

    static OfClassLoader getClassLoader(Class<?> type) {
      return Host.isOfJdk(type) ? null : Launcher.loader;
    }

    public OfClassLoader getParent() {
      return null;
    }

    public String getName() {
      return name;
    }

    public Class<?> loadClass(String name) throws ClassNotFoundException {
      return load(name);
    }

    /** Says truly that a resource is absent. To read one would be to read a file. */
    public Object getResource(String name) {
      return Host.hasResource(name) ? Host.openFile() : null;
    }

    public Object getResourceAsStream(String name) {
      return getResource(name);
    }

    public Enumeration<Object> getResources(String name) {
      getResource(name);
      return Collections.emptyEnumeration();
    }

    public static Object getSystemResource(String name) {
      return Launcher.loader.getResource(name);
    }

    public static Object getSystemResourceAsStream(String name) {
      return getSystemResource(name);
    }
  }

  @Patch(value = "java.lang.Module", scope = Patch.Scope.CLASS)
  static class OfModule {
    final OfClassLoader loader;

    OfModule(OfClassLoader loader) {
      this.loader = loader;
    }

    public boolean isNamed() {
      return false;
    }

    public String getName() {
      return null;
    }

    public boolean isExported(String name) {
      return true;
    }

    public boolean isExported(String name, OfModule other) {
      return true;
    }

    public boolean isOpen(String name, OfModule other) {
      return true;
    }

    public boolean canRead(OfModule other) {
      return true;
    }
  }

  @Patch(value = "java.lang.ModuleLayer", scope = Patch.Scope.CLASS)
  static class OfModuleLayer {}

  @Patch(value = "jdk.internal.loader.BootLoader", scope = Patch.Scope.CLASS)
  static class OfBootLoader {}

  @Patch(value = "jdk.internal.loader.ClassLoaders", scope = Patch.Scope.CLASS)
  static class OfClassLoaders {}

  @Patch(value = "java.util.ServiceLoader", scope = Patch.Scope.CLASS)
  static class OfServiceLoader {
    final Class<?> service;

    OfServiceLoader(Class<?> service) {
      this.service = service;
    }

    public static OfServiceLoader load(Class<?> service) {
      // The JDK's own services are in its modules, and to find none of them would mislead.
      return Host.isOfJdk(service) ? loadInstalled(service) : new OfServiceLoader(service);
    }

    public static OfServiceLoader load(Class<?> service, ClassLoader loader) {
      return load(service);
    }

    static native OfServiceLoader loadInstalled(Class<?> service);

    public Iterator<Object> iterator() throws ReflectiveOperationException {
      List<Object> providers = new ArrayList<>();
      for (Class<?> type : Host.providers(service)) {
        providers.add(type.getDeclaredConstructor().newInstance());
      }
      return providers.iterator();
    }

    public Optional<Object> findFirst() throws ReflectiveOperationException {
      Iterator<Object> providers = iterator();
      return providers.hasNext() ? Optional.of(providers.next()) : Optional.empty();
    }
  }
}
