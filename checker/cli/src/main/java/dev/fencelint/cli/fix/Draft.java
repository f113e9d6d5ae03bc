package dev.fencelint.cli.fix;

import dev.fencelint.cli.source.AtomicFile;
import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The new text of a file, which is not on disk yet. */
public record Draft(SourceFile original, SourceFile fixed, int fixes, String byteOrderMark) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  /** Empty unless the file on disk is, byte for byte, what writing its text back would give. */
  static Optional<Draft> of(SourceFile file, Charset charset) throws IOException {
    if (!charset.canEncode()) {
      return Optional.empty();
    }
    byte[] onDisk = Files.readAllBytes(file.path());
    String mark = new String(onDisk, charset).startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    Draft draft = new Draft(file, file, 0, mark);
    return Optional.of(draft)
        .filter(any -> Arrays.equals(onDisk, draft.before().getBytes(charset)));
  }

  public Path path() {
    return original.path();
  }

  String before() {
    return byteOrderMark + original.text();
  }

  String after() {
    return byteOrderMark + fixed.text();
  }

  Draft with(Patch patch, int moreFixes) {
    SourceFile patched = new SourceFile(path(), patch.applyTo(fixed.text()));
    return new Draft(original, patched, fixes + moreFixes, byteOrderMark);
  }

  /** Returns false, and writes nothing, if the file has changed since it was read. */
  boolean save(Charset charset) throws IOException {
    boolean unchanged = Arrays.equals(Files.readAllBytes(path()), before().getBytes(charset));
    if (unchanged) {
      AtomicFile.write(path(), after().getBytes(charset));
    }
    return unchanged;
  }
}
