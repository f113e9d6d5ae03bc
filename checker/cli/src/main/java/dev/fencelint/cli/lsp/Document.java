package dev.fencelint.cli.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One version of a file that is open in the editor.
 *
 * @param uri as the editor spells it
 */
record Document(String uri, int version, String text) {
  private static final Pattern FILE_URI =
      Pattern.compile("(?is)file:(?://(?:localhost)?(?=/))?(/.*)");
  private static final Pattern UNESCAPED = Pattern.compile("[^\\w/:.%-]+|%(?!\\p{XDigit}{2})");

  /** A buffer with no file counts as one in the working folder. */
  Path path() {
    return pathOf(uri).orElse(Path.of("Untitled.java").toAbsolutePath());
  }

  /** Empty unless the URI names a local file. */
  static Optional<Path> pathOf(String uri) {
    Matcher parts = FILE_URI.matcher(uri);
    if (!parts.matches()) {
      return Optional.empty();
    }
    // Editors differ in what they escape, and Path.of takes only the strictest form.
    String escaped =
        UNESCAPED
            .matcher(parts.group(1))
            .replaceAll(raw -> URLEncoder.encode(raw.group(), UTF_8).replace("+", "%20"));
    try {
      return Optional.of(
          Path.of(URI.create((escaped.startsWith("//") ? "file:" : "file://") + escaped)));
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
