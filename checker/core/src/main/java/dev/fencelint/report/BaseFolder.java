package dev.fencelint.report;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;

/** The folder that a setting's paths start from. It names a file alike however that was reached. */
record BaseFolder(Path path) {
  BaseFolder {
    path = real(path.toAbsolutePath());
  }

  static BaseFolder holding(Path file) {
    return new BaseFolder(file.toAbsolutePath().resolveSibling(""));
  }

  /** The way from here to the file, with forward slashes. */
  String nameOf(Path file) {
    return wayTo(file).toString().replace(File.separatorChar, '/');
  }

  /** Unlike a name, it stays a valid path where the locale cannot spell it. */
  Path wayTo(Path file) {
    Path target = real(file.toAbsolutePath());
    // On Windows no relative path leads to another drive.
    return path.getRoot().equals(target.getRoot()) ? path.relativize(target) : target;
  }

  /** Resolves the links in as much of the path as exists: a file may be unsaved, or in a jar. */
  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName()).normalize();
    }
  }
}
