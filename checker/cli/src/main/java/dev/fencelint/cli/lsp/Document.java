package dev.fencelint.cli.lsp;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One version of a file that is open in the editor.
 *
 * @param uri as the editor spells it
 */
record Document(String uri, int version, String text) {
  /** A buffer with no file counts as one in the working folder. */
  Path path() {
    return pathOf(uri).orElse(Path.of("Untitled.java").toAbsolutePath());
  }

  /** Empty unless the URI names a local file. */
  static Optional<Path> pathOf(String uri) {
    try {
      // Editors leave characters unescaped that Path.of accepts only in their escaped form.
      URI ascii = URI.create(URI.create(uri.replace(" ", "%20")).toASCIIString());
      return "file".equals(ascii.getScheme()) ? Optional.of(Path.of(ascii)) : Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** The same for every way to reach a file, which need not be saved yet. */
  static Path identity(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      Path folder = file.getParent();
      return folder == null ? file : identity(folder).resolve(file.getFileName());
    }
  }
}
