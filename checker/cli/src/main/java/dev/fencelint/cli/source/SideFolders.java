package dev.fencelint.cli.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Knows the folders of a repository whose Java files are not its code. A name alone proves nothing,
 * since packages and modules are called {@code build}, {@code target} and {@code resources} too.
 */
final class SideFolders {
  private static final List<String> GRADLE_SETTINGS =
      List.of("settings.gradle", "settings.gradle.kts");
  private static final List<String> MAKERS_OF_TARGET = List.of("pom.xml", "build.sbt");
  private static final List<String> MAKERS_OF_BUILD =
      List.of("build.gradle", "build.gradle.kts", "build.xml");
  private static final List<String> MAKERS_OF_OUT = List.of(".idea", "build.mill", "build.sc");
  private static final List<String> BAZEL = List.of("MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel");

  private static final Pattern PACKAGE = Pattern.compile("\\bpackage\\s++([^\\s;]++)\\s*+;");

  private SideFolders() {}

  /** Whether a build tool of the folder above writes this one. */
  static boolean isBuildOutput(Path folder) {
    Path project = folder.toAbsolutePath().normalize().resolveSibling("");
    String name = String.valueOf(folder.getFileName());
    if (name.startsWith("bazel-")) {
      return Files.isSymbolicLink(folder) && holdsAny(project, BAZEL);
    }
    boolean written =
        switch (name) {
          case "target" -> holdsAny(project, MAKERS_OF_TARGET);
          case "build" -> holdsAny(project, MAKERS_OF_BUILD) || isGradleProject(project);
          case "out" -> holdsAny(project, MAKERS_OF_OUT);
          default -> false;
        };
    return written && !isModule(folder);
  }

  /** The folder of resources below the root that holds the file, which is then a template. */
  static Optional<Path> resourcesHolding(SourceFile file, Path root) {
    Path way =
        root.toAbsolutePath().normalize().relativize(file.path().toAbsolutePath().normalize());
    List<String> names = new ArrayList<>();
    way.forEach(name -> names.add(name.toString()));
    int at = names.indexOf("resources");
    if (at < 0) {
      return Optional.empty();
    }
    List<String> below = names.subList(at, names.size() - 1);
    Path resources = root.resolve(way.subpath(0, at + 1)).normalize();
    boolean holdsModules = below.contains("src") && !isInSourceSet(resources);
    return holdsModules || declaresPackageEndingIn(file, below)
        ? Optional.empty()
        : Optional.of(resources);
  }

  /** As in {@code src/main/resources}. */
  private static boolean isInSourceSet(Path folder) {
    return folder.toAbsolutePath().resolve("../..").normalize().endsWith("src");
  }

  private static boolean declaresPackageEndingIn(SourceFile file, List<String> names) {
    String end = "." + String.join(".", names);
    // What could not be read may be code.
    return (file.text().isEmpty() && file.damage().isPresent())
        || PACKAGE
            .matcher(file.text())
            .results()
            .anyMatch(each -> ("." + each.group(1)).endsWith(end));
  }

  /** A subproject needs no script of its own. */
  private static boolean isGradleProject(Path folder) {
    return holdsAny(folder, GRADLE_SETTINGS)
        || (Files.isDirectory(folder.resolve("src/main"))
            && Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .anyMatch(above -> holdsAny(above, GRADLE_SETTINGS)));
  }

  private static boolean isModule(Path folder) {
    return holdsAny(folder, MAKERS_OF_TARGET)
        || holdsAny(folder, MAKERS_OF_BUILD)
        || Files.isDirectory(folder.resolve("src/main"));
  }

  private static boolean holdsAny(Path folder, List<String> names) {
    return names.stream().anyMatch(name -> Files.exists(folder.resolve(name)));
  }
}
