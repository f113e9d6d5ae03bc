package dev.fencelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.ClassPath;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that tell a command what a compiler would know from its own. */
class SourceOptions {
  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      description = "Jars and class folders that the sources use, written as for javac. Optional.")
  String classPath = "";

  @Option(
      names = "--encoding",
      paramLabel = "CHARSET",
      description = "The encoding of the sources; UTF-8 by default.")
  String encoding = UTF_8.name();

  List<Path> classPath() throws BadInputException {
    return ClassPath.parse(classPath);
  }

  Charset charset() throws BadInputException {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("unknown encoding '" + encoding + "'", e);
    }
  }
}
