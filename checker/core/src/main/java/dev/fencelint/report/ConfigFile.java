package dev.fencelint.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a project's config file, for the hosts that are not told where it is. */
public final class ConfigFile {
  public static final String NAME = "fencelint.conf";

  private ConfigFile() {}

  /**
   * The nearest config file in or above a file or folder, which need not exist. Give it to {@link
   * OptionParser} as the value of {@code config}.
   */
  public static Optional<Path> find(Path start) {
    return Stream.iterate(start.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .map(folder -> folder.resolve(NAME))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** The baseline that a config file names, which need not exist. */
  public static Optional<Path> baselineOf(Path config) throws InvalidOptionException {
    return OptionParser.baselineIn(config);
  }
}
