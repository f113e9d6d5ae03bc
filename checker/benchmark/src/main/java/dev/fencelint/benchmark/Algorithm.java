package dev.fencelint.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * One of {@code test-data/algorithms} with its client, as it is written or with one weakening.
 *
 * @param line the line whose {@code // weaken:} mark is applied, or 0
 */
public record Algorithm(Path folder, int line) {
  private static final String MARK = " // weaken:";

  public static List<Algorithm> weakenings(Path algorithms) throws IOException {
    return Files.readAllLines(algorithms.resolve("index.tsv")).stream()
        .skip(1)
        .map(row -> row.split("\t", -1))
        .map(row -> new Algorithm(algorithms.resolve(row[0]), Integer.parseInt(row[1])))
        .toList();
  }

  public static List<Algorithm> originals(Path algorithms) throws IOException {
    return weakenings(algorithms).stream()
        .map(each -> new Algorithm(each.folder, 0))
        .distinct()
        .toList();
  }

  public static List<Algorithm> all(Path algorithms) throws IOException {
    return Stream.concat(originals(algorithms).stream(), weakenings(algorithms).stream()).toList();
  }

  /** Its package, which no other shares. */
  public String name() {
    return folder.getFileName() + (line == 0 ? "" : "_" + line);
  }

  public String client() {
    return name() + ".Client";
  }

  /** Writes its package into a source folder, without the marks, and returns the files. */
  public List<Path> write(Path sources) throws IOException {
    Path target = Files.createDirectories(sources.resolve(name()));
    List<Path> written = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        List<String> lines = new ArrayList<>(Files.readAllLines(file));
        if (line > 0 && !file.endsWith("Client.java")) {
          String[] change = lines.get(line - 1).split(MARK + "|=>", -1);
          lines.set(line - 1, change[0].replace(change[1].strip(), change[2].strip()));
        }
        lines.replaceAll(
            text ->
                text.startsWith("package ") ? "package " + name() + ";" : text.split(MARK, -1)[0]);
        written.add(Files.write(target.resolve(file.getFileName()), lines));
      }
    }
    return written;
  }

  /** Compiles all Java files under {@code sources} into that same folder. */
  public static void compile(Path sources, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-g", "-d", sources.toString()));
    arguments.addAll(options.length == 0 ? List.of("-proc:none") : List.of(options));
    try (Stream<Path> files = Files.walk(sources)) {
      files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(arguments::add);
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    if (ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new))
        != 0) {
      throw new IOException(errors.toString(UTF_8));
    }
  }
}
