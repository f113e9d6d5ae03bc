package dev.fencelint.cli.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/** Turns a file's bytes into source text. */
public final class SourceReader {
  private static final int MAX_MEBIBYTES = 16;
  private static final int MAX_BYTES = MAX_MEBIBYTES << 20;

  /** Enough to see that a file is too long. */
  public static final int BYTES_TAKEN = MAX_BYTES + 1;

  private final Charset charset;

  public SourceReader(Charset charset) {
    this.charset = charset;
  }

  /** Reads no more than it takes to see that a file is too long. */
  public static byte[] take(InputStream content) throws IOException {
    return content.readNBytes(BYTES_TAKEN);
  }

  public SourceFile read(Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      return decode(file.normalize(), take(content));
    }
  }

  public SourceFile decode(Path shown, byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      return refused(shown, 1, "it is over the limit of " + MAX_MEBIBYTES + " MiB");
    }
    SourceFile file = toText(shown, bytes);
    OptionalInt tooDeep = Nesting.firstTooDeep(file.text());
    if (tooDeep.isPresent()) {
      int line = lineAfter(file.text().substring(0, tooDeep.getAsInt()));
      return refused(shown, line, "its brackets nest past the limit of " + Nesting.LIMIT);
    }
    return file;
  }

  private static SourceFile refused(Path shown, int line, String cause) {
    return new SourceFile(
        shown, "", Optional.of(new SourceFile.Damage(line, "not analysed, because " + cause)));
  }

  private static int lineAfter(String start) {
    return (int) (start + "?").lines().count();
  }

  private SourceFile toText(Path shown, byte[] bytes) {
    ByteBuffer unread = ByteBuffer.wrap(bytes);
    try {
      return new SourceFile(shown, charset.newDecoder().decode(unread).toString());
    } catch (CharacterCodingException e) {
      int line = lineAfter(new String(bytes, 0, unread.position(), charset));
      String reason = "not valid " + charset + "; give the file's encoding with --encoding";
      return new SourceFile(
          shown, new String(bytes, charset), Optional.of(new SourceFile.Damage(line, reason)));
    }
  }
}
