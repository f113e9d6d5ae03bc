package dev.fencelint.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The checkout that the tests run in. */
final class Repository {
  /** Maven runs tests in their module's folder. */
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  private Repository() {}

  /** The Java files at any depth under the folders, sorted. */
  static List<Path> javaFiles(String... folders) throws IOException {
    Stream.Builder<Path> found = Stream.builder();
    for (String folder : folders) {
      try (Stream<Path> tree = Files.walk(ROOT.resolve(folder))) {
        tree.filter(file -> file.toString().endsWith(".java")).forEach(found);
      }
    }
    return found.build().sorted().toList();
  }

  /** The files whose comments say which findings they have. */
  static List<Path> fixtures() throws IOException {
    return javaFiles("test-data/cases", "test-data/rules");
  }
}
