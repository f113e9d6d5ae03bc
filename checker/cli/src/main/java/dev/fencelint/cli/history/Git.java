package dev.fencelint.cli.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.source.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Asks the user's {@code git} about the repository around a folder. It writes nothing. */
final class Git implements AutoCloseable {
  /** What a command printed, less the last line end. */
  record Answer(boolean succeeded, String out, String err) {}

  private final Path folder;
  private @Nullable Process blobs;

  Git(Path folder) {
    this.folder = folder;
  }

  Answer ask(String... arguments) throws BadInputException, IOException {
    Process git;
    try {
      git = command(arguments).start();
    } catch (IOException e) {
      throw new BadInputException("--since needs git, which cannot be run: " + e.getMessage(), e);
    }
    git.getOutputStream().close();
    CompletableFuture<String> err = CompletableFuture.supplyAsync(() -> text(git.getErrorStream()));
    String out = text(git.getInputStream());
    try {
      return new Answer(git.waitFor() == 0, out, err.join());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** The start of a file's content, by its id. One process serves all. */
  synchronized byte[] blob(String id, int mostBytes) throws IOException {
    if (blobs == null) {
      blobs = command("cat-file", "--batch").redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }
    blobs.getOutputStream().write((id + "\n").getBytes(UTF_8));
    blobs.getOutputStream().flush();
    InputStream in = blobs.getInputStream();
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
      header.write(next);
    }
    String[] idTypeAndSize = header.toString(UTF_8).split(" ", -1);
    if (idTypeAndSize.length != 3) {
      throw new IOException("git cannot read the object " + id);
    }
    long size = Long.parseLong(idTypeAndSize[2]);
    byte[] content = in.readNBytes((int) Math.min(size, mostBytes));
    // A pipe cannot skip.
    for (long left = size - content.length + 1; left > 0; left--) {
      if (in.read() < 0) {
        throw new IOException("git stopped within the object " + id);
      }
    }
    return content;
  }

  @Override
  public synchronized void close() throws IOException {
    if (blobs != null) {
      blobs.getOutputStream().close();
    }
  }

  private ProcessBuilder command(String... arguments) {
    List<String> words = new ArrayList<>(List.of("git"));
    words.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
    // A hook has these set for the top folder, and they would mislead git in any other.
    command.environment().keySet().removeAll(List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
    return command;
  }

  private static String text(InputStream stream) {
    try (stream) {
      return new String(stream.readAllBytes(), UTF_8).replaceFirst("\r?\n\\z", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
