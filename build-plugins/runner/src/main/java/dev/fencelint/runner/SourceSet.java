package dev.fencelint.runner;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a build compiles together. Folders and jars that do not exist are passed over.
 *
 * @param root the top folder of the whole build, which reports name files from
 * @param output the module's build folder, whose generated sources are not checked
 * @param sourcePath the source folders of this module, and of the others that it depends on
 * @param release as javac takes it, such as {@code 1.8} or {@code 21}
 */
public record SourceSet(
    Path root,
    Path output,
    List<Path> files,
    List<Path> sourcePath,
    List<Path> classPath,
    Optional<String> encoding,
    Optional<String> release) {
  private static final int OLDEST_RELEASE = 8;

  /** Whether there is nothing to check. */
  public boolean isEmpty() {
    return checkedFiles().isEmpty();
  }

  /** The release as one number. Code for one before 8 is code for 8 too. */
  public Optional<Integer> featureRelease() {
    return release
        .map(text -> text.strip().replaceFirst("^1\\.", ""))
        .filter(number -> number.matches("\\d{1,4}"))
        .map(number -> Math.max(OLDEST_RELEASE, Integer.parseInt(number)));
  }

  List<String> arguments() {
    List<String> arguments = new ArrayList<>();
    arguments.add("--encoding=" + encoding.orElseGet(SourceSet::platformEncoding));
    featureRelease().ifPresent(number -> arguments.add("--release=" + number));
    arguments.add("--sourcepath=" + join(sourcePath, Files::isDirectory));
    arguments.add("--classpath=" + join(classPath, SourceSet::holdsClasses));
    arguments.add("--");
    for (Path file : checkedFiles()) {
      arguments.add((file.startsWith(root) ? root.relativize(file) : file).toString());
    }
    return arguments;
  }

  private List<Path> checkedFiles() {
    return files.stream()
        .filter(file -> !file.startsWith(output) && !file.endsWith("module-info.java"))
        .toList();
  }

  /** ASCII is what a container without a locale has, and not what its files are in. */
  private static String platformEncoding() {
    return (Charset.defaultCharset().equals(US_ASCII) ? UTF_8 : Charset.defaultCharset()).name();
  }

  private static boolean holdsClasses(Path entry) {
    return Files.isDirectory(entry) || (Files.exists(entry) && entry.toString().endsWith(".jar"));
  }

  private static String join(List<Path> paths, Predicate<Path> usable) {
    return paths.stream()
        .filter(usable)
        .distinct()
        .map(Path::toString)
        .collect(joining(File.pathSeparator));
  }
}
