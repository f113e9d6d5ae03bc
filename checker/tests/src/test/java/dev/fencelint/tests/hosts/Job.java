package dev.fencelint.tests.hosts;

import dev.fencelint.annotations.ThreadLocalBuffer;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to run a host on.
 *
 * @param options Fencelint's, without the host's prefix, as in {@code severity=error}
 * @param compilerOptions javac's own, which the command line ignores
 */
public record Job(
    List<Path> files, List<Path> classPath, List<String> options, List<String> compilerOptions) {

  /** A job with Fencelint's annotations on the class path. */
  public static Job of(List<Path> files) {
    return new Job(files, List.of(jarOf(ThreadLocalBuffer.class)), List.of(), List.of());
  }

  public static Job of(Path... files) {
    return of(List.of(files));
  }

  public Job withOptions(String... options) {
    return new Job(files, classPath, List.of(options), compilerOptions);
  }

  public Job withCompilerOptions(String... compilerOptions) {
    return new Job(files, classPath, options, List.of(compilerOptions));
  }

  public Job withLibrary(Path classes) {
    List<Path> longer = Stream.concat(classPath.stream(), Stream.of(classes)).toList();
    return new Job(files, longer, options, compilerOptions);
  }

  public String joinedClassPath() {
    return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  List<String> options(String prefix) {
    return options.stream().map(option -> prefix + option).toList();
  }

  /** The jar or folder that the class was loaded from. */
  public static Path jarOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
