package dev.fencelint.cli.format;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/**
 * The working folder, as GitHub sees it: a repository, whose files it cannot find through links.
 */
final class Checkout {
  private final Path root = Path.of("").toAbsolutePath();

  /** The file's own path from the root. One outside keeps the name that it was given. */
  Path pathOf(URI file) {
    Path named = Path.of(file);
    try {
      Path real = named.toRealPath();
      Path realRoot = root.toRealPath();
      return real.startsWith(realRoot) ? realRoot.relativize(real) : shorten(named);
    } catch (IOException inAnArchiveOrGone) {
      return shorten(named);
    }
  }

  /** The same, as a URI reference. */
  String uriOf(URI file) {
    URI uri = root.toUri().relativize(root.resolve(pathOf(file)).toUri());
    // A colon in the first segment of a relative reference would read as a scheme.
    return uri.isAbsolute() ? uri.toASCIIString() : uri.toASCIIString().replace(":", "%3A");
  }

  private Path shorten(Path file) {
    return file.startsWith(root) ? root.relativize(file) : file;
  }
}
