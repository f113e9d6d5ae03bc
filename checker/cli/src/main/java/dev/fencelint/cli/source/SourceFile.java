package dev.fencelint.cli.source;

import java.nio.file.Path;
import java.util.Optional;
import javax.tools.SimpleJavaFileObject;

/** The text of one Java file, as javac and the output see it. */
public final class SourceFile extends SimpleJavaFileObject {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Path path;
  private final String text;
  private final Optional<Damage> damage;

  /** Why the text is not all that the file holds, and the line where the trouble starts. */
  public record Damage(int line, String reason) {}

  /** For an entry of an archive, the path has the form {@code lib.jar!/p/A.java}. */
  public SourceFile(Path path, String text) {
    this(path, text, Optional.empty());
  }

  SourceFile(Path path, String text, Optional<Damage> damage) {
    super(path.toAbsolutePath().toUri(), Kind.SOURCE);
    this.path = path;
    this.damage = damage;
    this.text = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  /** The path as the user would write it. */
  public Path path() {
    return path;
  }

  public String text() {
    return text;
  }

  /** A damaged file must not be written back from its text. */
  public Optional<Damage> damage() {
    return damage;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }
}
