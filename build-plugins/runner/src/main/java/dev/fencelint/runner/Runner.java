package dev.fencelint.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs {@code fencelint check} on one source set. */
public final class Runner {
  /** The oldest JDK that Fencelint runs on. */
  public static final int OLDEST_JDK = 17;

  /** What {@code Launched} says for findings, since a JVM that fails says 1. */
  private static final int FINDINGS = 81;

  private final Path jdk;
  private final SourceSet sources;

  /** Takes the home folder of a JDK, or none for the one that runs the build. */
  public Runner(Optional<Path> jdk, SourceSet sources) {
    this.jdk = jdk.orElse(Path.of(System.getProperty("java.home")));
    this.sources = sources;
  }

  /**
   * Writes the reports too. With a git revision, only the findings that are new since count.
   *
   * @param category unique in the build, since code scanning refuses two reports that share one
   */
  public Outcome check(Path sarif, Path html, String category, Optional<String> since)
      throws IOException {
    // A run that fails early must not leave those of the last one.
    Files.deleteIfExists(sarif);
    Files.deleteIfExists(html);
    return run(List.of("--report=" + sarif, "--report=" + html, "--category=" + category), since);
  }

  /** Only one source set of a build may do this at a time, since they share the file. */
  public Outcome baseline() throws IOException {
    return run(List.of("--accept"), Optional.empty());
  }

  /** Only one source set of a build may do this at a time, since others read its files. */
  public Outcome fix(Optional<String> since) throws IOException {
    return run(List.of("--fix"), since);
  }

  private Outcome run(List<String> options, Optional<String> since) throws IOException {
    Path scratch = Files.createTempDirectory("fencelint");
    try {
      List<String> arguments = new ArrayList<>();
      arguments.addAll(List.of("-cp", unpack("fencelint-cli-all.jar", scratch).toString()));
      arguments.addAll(List.of("dev.fencelint.cli.Launched", "check"));
      arguments.addAll(options);
      since.filter(ref -> !ref.isEmpty()).ifPresent(ref -> arguments.add("--since=" + ref));
      arguments.addAll(sources.arguments());
      List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
      for (String flags : flagFiles()) {
        command.add("@" + unpack(flags, scratch));
      }
      command.add("@" + write(arguments, scratch.resolve("arguments")));
      Path log = scratch.resolve("log");
      int exitCode =
          waitFor(
              new ProcessBuilder(command)
                  .directory(sources.root().toFile())
                  .redirectErrorStream(true)
                  .redirectOutput(log.toFile())
                  .start());
      return new Outcome(
          switch (exitCode) {
            case 0 -> Outcome.Status.CLEAN;
            case FINDINGS -> Outcome.Status.FINDINGS;
            default -> Outcome.Status.FAILED;
          },
          new String(Files.readAllBytes(log), UTF_8).lines().toList());
    } finally {
      delete(scratch);
    }
  }

  /** The JVM refuses to start with two collectors, and the user's own options may name one. */
  private static List<String> flagFiles() {
    return Stream.of("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
            .anyMatch(System.getenv()::containsKey)
        ? List.of("common.flags", "check.flags")
        : List.of("common.flags", "check.flags", "check-gc.flags");
  }

  private static int waitFor(Process process) throws InterruptedIOException {
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private static Path unpack(String name, Path folder) throws IOException {
    Path file = folder.resolve(name);
    try (InputStream content = Objects.requireNonNull(Runner.class.getResourceAsStream(name))) {
      Files.copy(content, file);
    }
    return file;
  }

  /** A file for the {@code java} launcher, since a command line has no room for so many paths. */
  private static Path write(List<String> arguments, Path file) throws IOException {
    List<String> quoted =
        arguments.stream()
            .map(word -> word.replace("\\", "\\\\").replace("\"", "\\\""))
            .map(word -> '"' + word.replace("\n", "\\n").replace("\r", "\\r") + '"')
            .toList();
    return Files.write(file, quoted, Charset.forName(System.getProperty("native.encoding")));
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
