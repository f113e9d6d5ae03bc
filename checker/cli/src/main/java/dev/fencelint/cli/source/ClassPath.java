package dev.fencelint.cli.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;

/** Reads a class path as the {@code javac} launcher does, {@code lib/*} included. */
public final class ClassPath {
  private ClassPath() {}

  /** The jars and folders, each known to be readable. */
  public static List<Path> parse(String text) throws BadInputException {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      try {
        for (Path path : expand(entry)) {
          // javac passes over a missing entry, which here would silently lose findings.
          if (!Files.isDirectory(path)) {
            new ZipFile(path.toFile()).close();
          }
          entries.add(path);
        }
      } catch (IOException e) {
        throw new BadInputException("--classpath: " + entry + " is not a folder or a jar", e);
      }
    }
    return entries;
  }

  private static List<Path> expand(String entry) throws IOException {
    if (!entry.endsWith("*")) {
      return entry.isEmpty() ? List.of() : List.of(Path.of(entry));
    }
    List<Path> jars = new ArrayList<>();
    Path folder = Path.of(entry.substring(0, entry.length() - 1));
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder, "*.{jar,JAR}")) {
      listing.forEach(jars::add);
    }
    return jars.stream().sorted().toList();
  }
}
