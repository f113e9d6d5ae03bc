package dev.fencelint.benchmark;

import dev.fencelint.corpus.Sources;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What every row works with. Paths start from the repository's root.
 *
 * @param work where generated sources, class files and logs go
 */
record Bench(Sources sources, Path work, int rounds, PrintWriter progress) {
  static final String LAUNCHER = "./fencelint";

  /** A program of the JDK that runs the benchmark. */
  static String jdk(String program) {
    return Path.of(System.getProperty("java.home"), "bin", program).toString();
  }

  static String pluginJar() throws IOException {
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(Path.of("checker/core/target"), "fencelint-*[0-9T].jar")) {
      return jars.iterator().next().toString();
    }
  }

  Stopwatch.Cost time(String name, List<String> command, int worstExit)
      throws IOException, InterruptedException {
    Stopwatch.Cost cost = Stopwatch.time(command, worstExit, work.resolve(fileName(name) + ".log"));
    progress.printf("%s: %.1f s CPU, %.1f s wall%n", name, cost.cpu(), cost.wall());
    return cost;
  }

  /** The class path of an artifact and all that it needs, which Maven downloads once. */
  String classPath(List<String> artifacts) throws IOException, InterruptedException {
    if (artifacts.isEmpty()) {
      return "";
    }
    Path folder = work.resolve("maven").resolve(Integer.toHexString(artifacts.hashCode()));
    Path result = folder.resolve("classpath.txt").toAbsolutePath();
    if (!Files.exists(result)) {
      StringBuilder dependencies = new StringBuilder();
      for (String artifact : artifacts) {
        dependencies.append(
            "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                .formatted((Object[]) artifact.split(":", 3)));
      }
      Path pom = Files.createDirectories(folder).resolve("pom.xml");
      Files.writeString(
          pom,
          """
          <project><modelVersion>4.0.0</modelVersion>
          <groupId>benchmark</groupId><artifactId>input</artifactId><version>1</version>
          <dependencies>%s</dependencies></project>
          """
              .formatted(dependencies));
      String goal = Sources.DEPENDENCY_PLUGIN + ":build-classpath";
      List<String> maven =
          List.of("mvn", "-B", "-f", "" + pom, goal, "-Dmdep.outputFile=" + result);
      time("download " + artifacts.get(0), maven, 0);
    }
    return Files.readString(result).strip();
  }

  static String fileName(String name) {
    return name.replaceAll("[^\\w.]+", "-");
  }
}
