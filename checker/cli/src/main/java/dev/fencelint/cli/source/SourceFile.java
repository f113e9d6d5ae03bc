package dev.fencelint.cli.source;

import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;

/** The text of one Java file, as javac and the output see it. */
public final class SourceFile extends SimpleJavaFileObject {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Path path;
  private final String text;

  /** For an entry of an archive, the path has the form {@code lib.jar!/p/A.java}. */
  public SourceFile(Path path, String text) {
    super(path.toAbsolutePath().toUri(), Kind.SOURCE);
    this.path = path;
    this.text = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  /** The path as the user would write it. */
  public Path path() {
    return path;
  }

  public String text() {
    return text;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }
}
