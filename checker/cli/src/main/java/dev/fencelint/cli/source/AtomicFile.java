package dev.fencelint.cli.source;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Writes a user's file so that an interruption leaves either the old content or the new. */
public final class AtomicFile {
  private AtomicFile() {}

  /** A file that exists keeps its permissions, and a symbolic link stays one. */
  public static void write(Path file, byte[] content) throws IOException {
    boolean exists = Files.exists(file);
    Path target = exists ? file.toRealPath() : file;
    Path draft = target.resolveSibling(".fencelint-" + UUID.randomUUID() + ".tmp");
    try {
      if (exists) {
        Files.copy(target, draft, COPY_ATTRIBUTES);
      }
      Files.write(draft, content, CREATE, WRITE, TRUNCATE_EXISTING, DSYNC);
      Files.move(draft, target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
