package dev.fencelint.cli.lsp;

import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.report.Options;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * What the command line and the config file say about one file.
 *
 * @param charset that of the files on disk; an editor sends text
 */
public record Settings(Options options, List<Path> classPath, Charset charset) {
  /** Asked before each check, so that a changed config file or baseline needs no restart. */
  @FunctionalInterface
  public interface Lookup {
    Settings of(Path file) throws BadInputException, InvalidOptionException;
  }
}
