package dev.fencelint.cli;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.fix.FixRun;
import dev.fencelint.cli.format.DraftsFormat;
import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of {@code check} that change the sources, or show how they would change. */
final class Fixing {
  @Option(names = "--fix", description = "Apply the fixes, and report the findings that remain.")
  boolean fix;

  @Option(names = "--diff", description = "Print what --fix would change, and change nothing.")
  boolean diff;

  private boolean refused;

  /** A diff is all of the output, so it goes with no option that shapes the output. */
  void validate(CommandLine command) {
    for (String rival : List.of("--fix", "--format", "--explain")) {
      if (diff && command.getParseResult().hasMatchedOption(rival)) {
        throw new ParameterException(command, "--diff does not go with " + rival);
      }
    }
  }

  /** Checks the files, does what the options ask, and returns the findings that are in them now. */
  Results run(List<SourceFile> files, Charset charset, FixRun.Checker checker, CommandLine command)
      throws IOException {
    Results found = checker.check(files);
    if (!fix && !diff) {
      return found;
    }
    FixRun run = new FixRun(files, charset, checker);
    Results drafted = run.draft(found);
    Results left = fix ? run.save(drafted) : drafted;
    DraftsFormat format = new DraftsFormat(run.drafts());
    if (diff) {
      format.writeDiff(command.getOut());
    }
    refused = !run.drafts().refusals().isEmpty();
    format.writeRefusals("fixed", command.getErr());
    String counts = format.counts("fix", "fixes");
    Summary.say(
        fix
            ? "made " + counts
            : "would make " + counts + ", and leave " + left.findings().size() + " to fix by hand",
        command.getErr());
    return fix ? left : found;
  }

  /** Whether a file had a fix that could not be made. */
  boolean hasFailed() {
    return refused;
  }
}
