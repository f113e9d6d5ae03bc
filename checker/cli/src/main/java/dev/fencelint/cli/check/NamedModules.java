package dev.fencelint.cli.check;

import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.StandardLocation;

/**
 * Hides from javac the JDK's modules that no source names. It searches every module for each class
 * that it cannot find, which is most of its work on sources without their dependencies.
 */
final class NamedModules extends ForwardingJavaFileManager<JavaFileManager> {
  private static final Pattern PLATFORM_NAME =
      Pattern.compile("\\b(?:javax?|jdk|sun|com\\.sun|org|netscape)(?:\\.[a-z][a-z0-9_]*+)++");

  private final Collection<SourceFile> files;

  NamedModules(JavaFileManager all, Collection<SourceFile> files) {
    super(all);
    this.files = files;
  }

  @Override
  public Iterable<Set<Location>> listLocationsForModules(Location location) throws IOException {
    Iterable<Set<Location>> all = super.listLocationsForModules(location);
    if (location != StandardLocation.SYSTEM_MODULES) {
      return all;
    }
    Set<String> needed = needed();
    List<Set<Location>> shown = new ArrayList<>();
    for (Set<Location> group : all) {
      for (Location module : group) {
        if (needed.contains(inferModuleName(module))) {
          shown.add(Set.of(module));
        }
      }
    }
    return shown;
  }

  private Set<String> needed() {
    Set<String> names = new HashSet<>(List.of("java.base"));
    for (SourceFile file : files) {
      PLATFORM_NAME.matcher(file.text()).results().map(MatchResult::group).forEach(names::add);
    }
    Map<String, ModuleDescriptor> modules = new HashMap<>();
    for (ModuleReference reference : ModuleFinder.ofSystem().findAll()) {
      modules.put(reference.descriptor().name(), reference.descriptor());
    }
    Set<String> needed = new HashSet<>();
    for (ModuleDescriptor module : modules.values()) {
      if (names.contains(module.name()) || module.packages().stream().anyMatch(names::contains)) {
        require(module.name(), modules, needed);
      }
    }
    return needed;
  }

  private static void require(
      String name, Map<String, ModuleDescriptor> modules, Set<String> needed) {
    ModuleDescriptor module = modules.get(name);
    if (module != null && needed.add(name)) {
      module.requires().forEach(other -> require(other.name(), modules, needed));
    }
  }
}
