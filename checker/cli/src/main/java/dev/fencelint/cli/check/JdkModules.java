package dev.fencelint.cli.check;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Lets the JDK's own sources be checked as part of their modules.
 *
 * <p>Outside its module such a file cannot name its neighbours, or even itself: javac takes the
 * running JDK's class of that name, or finds none.
 */
final class JdkModules {
  private final Map<String, String> moduleByPackage = new HashMap<>();

  JdkModules() {
    for (ModuleReference reference : ModuleFinder.ofSystem().findAll()) {
      ModuleDescriptor module = reference.descriptor();
      module.packages().forEach(name -> moduleByPackage.put(name, module.name()));
    }
  }

  /** The module of the running JDK that has this package. */
  Optional<String> owning(String packageName) {
    return Optional.ofNullable(moduleByPackage.get(packageName));
  }

  /**
   * A file manager for which every source given to javac belongs to the module. Unlike {@code
   * --patch-module}, it needs no folder, and javac reads no source that the user did not name.
   */
  static JavaFileManager patching(String module, StandardJavaFileManager files) {
    // The patch must be somewhere that the real file manager knows, and this one is kept empty.
    JavaFileManager.Location patch = StandardLocation.SOURCE_PATH;
    return new ForwardingJavaFileManager<>(files) {
      @Override
      public boolean hasLocation(Location location) {
        return isPatchPath(location) || super.hasLocation(location);
      }

      @Override
      public @Nullable Location getLocationForModule(Location location, String name)
          throws IOException {
        if (isPatchPath(location)) {
          return name.equals(module) ? patch : null;
        }
        return super.getLocationForModule(location, name);
      }

      @Override
      public Location getLocationForModule(Location location, JavaFileObject file)
          throws IOException {
        return isPatchPath(location) ? patch : super.getLocationForModule(location, file);
      }

      @Override
      public String inferModuleName(Location location) throws IOException {
        return location.equals(patch) ? module : super.inferModuleName(location);
      }

      @Override
      public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof SimpleJavaFileObject || super.contains(location, file);
      }
    };
  }

  private static boolean isPatchPath(JavaFileManager.Location location) {
    return location.equals(StandardLocation.PATCH_MODULE_PATH);
  }
}
