package dev.fencelint.cli;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.litmus.JcstressFolder;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.InvalidOptionException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code fencelint check}. */
@Command(
    name = "check",
    description = "Checks Java sources. They need not compile.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  fencelint check src/main/java",
      "  fencelint check --accept src",
      "  fencelint check --since origin/main --format github src"
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:no findings", "1:findings", "2:bad input, or some code was not analysed"})
final class CheckCommand implements Callable<Integer> {
  private static final List<List<String>> RIVALS =
      List.of(
          List.of("--accept", "--write-baseline"),
          List.of("--accept", "--baseline"),
          List.of("--accept", "--since"),
          List.of("--write-baseline", "--since"));

  @Spec CommandSpec spec;

  @Mixin AnalysisOptions analysis = new AnalysisOptions();

  @Mixin Accepting accepting = new Accepting();

  @Mixin Reporting reporting = new Reporting();

  @Option(
      names = "--jcstress",
      paramLabel = "DIR",
      description = "Write the findings' litmus tests to this source folder, as jcstress tests.")
  @Nullable Path jcstress;

  @Option(names = "--list-cuts", description = "List the methods whose analysis met a bound.")
  boolean listCuts;

  @Mixin Fixing fixing = new Fixing();

  @Mixin SourceArguments sources = new SourceArguments();

  @Mixin Checking checking = new Checking();

  @Override
  public Integer call() throws BadInputException, InvalidOptionException, IOException {
    CommandLine command = spec.commandLine();
    validate(command);
    List<SourceFile> files = sources.files(command.getErr());
    accepting.prepare(files, analysis);
    Results results;
    try (Checking.Run run = checking.prepare(files, analysis, sources, command.getErr())) {
      results = fixing.run(files, sources.charset(), run, command);
    }

    if (!fixing.diff) {
      reporting.print(results, command.getOut());
    }
    command.getOut().flush();
    if (listCuts) {
      Summary.listCuts(results, command.getErr());
    }
    Summary.write(results, command.getErr());
    reporting.save(results);
    if (jcstress != null) {
      int tests = JcstressFolder.write(results.findings(), jcstress);
      Summary.say("jcstress tests written: " + tests, command.getErr());
    }

    if (accepting.isWanted()) {
      accepting.write(results, command.getErr());
      return ExitCode.CLEAN;
    }
    if (!results.isComplete() || fixing.hasFailed()) {
      return ExitCode.FAILED;
    }
    return results.findings().isEmpty() ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }

  private void validate(CommandLine command) throws BadInputException {
    fixing.validate(command);
    reporting.validate();
    for (List<String> pair : RIVALS) {
      if (pair.stream().allMatch(command.getParseResult()::hasMatchedOption)) {
        throw new ParameterException(command, String.join(" does not go with ", pair));
      }
    }
  }
}
