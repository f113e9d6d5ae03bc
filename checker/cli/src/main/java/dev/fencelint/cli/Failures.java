package dev.fencelint.cli;

import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.report.Spelling;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says in one line why a command could not do its job, and gives the exit code for that. */
final class Failures {
  private final PrintWriter err;

  Failures(PrintWriter err) {
    this.err = err;
  }

  int badUsage(ParameterException problem) {
    CommandSpec command = problem.getCommandLine().getCommandSpec();
    if (problem instanceof UnmatchedArgumentException unmatched) {
      String typed = unmatched.getUnmatched().get(0).split("=", 2)[0];
      if (unmatched.isUnknownOption()) {
        List<String> known = command.options().stream().map(OptionSpec::longestName).toList();
        return say(Spelling.unknown("option", typed, known));
      }
      if (!command.subcommands().isEmpty()) {
        return say(Spelling.unknown("command", typed, List.copyOf(command.subcommands().keySet())));
      }
    }
    return say(problem.getMessage() + " (see '" + command.qualifiedName() + " --help')");
  }

  int failed(Throwable cause) {
    if (cause instanceof BadInputException || cause instanceof InvalidOptionException) {
      return say(String.valueOf(cause.getMessage()));
    }
    if (cause instanceof OutOfMemoryError) {
      return say("out of memory; check fewer files at once, or set JDK_JAVA_OPTIONS=-Xmx8g");
    }
    say("internal error; please report it with this trace");
    cause.printStackTrace(err);
    return ExitCode.FAILED;
  }

  int say(String message) {
    Summary.say(message, err);
    return ExitCode.FAILED;
  }
}
