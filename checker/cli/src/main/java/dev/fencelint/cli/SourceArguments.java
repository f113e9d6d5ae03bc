package dev.fencelint.cli;

import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.cli.source.SourceFinder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The sources of a command that can work on archives too, and the options for reading them. */
final class SourceArguments extends SourceOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A .java file, a folder, or a jar or zip of sources.")
  List<Path> paths = new ArrayList<>();

  List<SourceFile> files(PrintWriter err) throws BadInputException {
    return SourceFinder.find(paths, charset(), note -> Summary.say(note, err));
  }
}
