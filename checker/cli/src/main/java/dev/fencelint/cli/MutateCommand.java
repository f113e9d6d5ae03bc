package dev.fencelint.cli;

import dev.fencelint.cli.check.Configuration;
import dev.fencelint.cli.format.MutationFormat;
import dev.fencelint.cli.format.Progress;
import dev.fencelint.cli.mutate.Mutation;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code fencelint mutate}. */
@Command(
    name = "mutate",
    description =
        "Weakens one ordering at a time, in memory, and lists the weakenings that no finding catches.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  fencelint mutate src/main/java",
      "  fencelint mutate --show-caught --only src/main/java/app/Queue.java src/main/java"
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:every weakening was caught",
      "1:some were not",
      "2:bad input, or some code was not analysed"
    })
final class MutateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--show-caught", description = "Also list the caught ones, each with its rule.")
  boolean showCaught;

  @Option(
      names = "--only",
      paramLabel = "PATH",
      description = "Weaken only this file or folder. A finding in any file still counts.")
  List<Path> only = new ArrayList<>();

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "Try only N weakenings, chosen at random and the same in each run.")
  int sample = Integer.MAX_VALUE;

  @Mixin AnalysisOptions analysis = new AnalysisOptions();

  @Mixin SourceArguments sources = new SourceArguments();

  @Override
  public Integer call() throws Exception {
    if (sample < 1) {
      throw new BadInputException("--sample: " + sample + " is less than 1");
    }
    List<SourceFile> files = sources.files(spec.commandLine().getErr());
    Configuration configuration = analysis.parse(files);
    for (Path path : only) {
      if (files.stream().noneMatch(file -> isIn(file, path))) {
        throw new BadInputException("--only: " + path + " holds none of the sources");
      }
    }
    PrintWriter err = spec.commandLine().getErr();
    Mutation.Report report;
    try (Progress progress = new Progress(err, Ansi.AUTO.enabled())) {
      report =
          new Mutation(configuration, sources.classPath(), progress::update)
              .run(
                  files,
                  file -> only.isEmpty() || only.stream().anyMatch(p -> isIn(file, p)),
                  sample);
    }
    new MutationFormat(report, showCaught, Ansi.AUTO.enabled())
        .write(spec.commandLine().getOut(), err);
    if (!report.isComplete()) {
      return ExitCode.FAILED;
    }
    return report.caught() == report.outcomes().size() ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }

  private static boolean isIn(SourceFile file, Path place) {
    return file.path().toAbsolutePath().normalize().startsWith(place.toAbsolutePath().normalize());
  }
}
