package dev.fencelint.benchmark;

import java.util.List;

/**
 * Real code to compile and check.
 *
 * @param dependencies what it takes to compile the sources
 * @param pluginLimit the most CPU time that javac may take with the plugin, over that without
 */
record Library(String name, String artifact, List<String> dependencies, double pluginLimit) {
  private static final String JSPECIFY = "org.jspecify:jspecify:1.0.0";
  private static final String ERROR_PRONE = "com.google.errorprone:error_prone_annotations:2.42.0";

  static final Library AGRONA = new Library("Agrona", "org.agrona:agrona:2.6.0", List.of(), 1.10);

  static final Library CAFFEINE =
      new Library(
          "Caffeine",
          "com.github.ben-manes.caffeine:caffeine:3.2.4",
          List.of(JSPECIFY, ERROR_PRONE),
          1.10);

  static final Library GUAVA =
      new Library(
          "Guava",
          "com.google.guava:guava:33.5.0-jre",
          List.of(
              JSPECIFY,
              ERROR_PRONE,
              "com.google.guava:failureaccess:1.0.3",
              "com.google.j2objc:j2objc-annotations:3.1"),
          1.05);

  static final Library COLLECTIONS =
      new Library(
          "Commons Collections", "org.apache.commons:commons-collections4:4.4", List.of(), 1.05);
}
