package dev.fencelint.cli;

import dev.fencelint.cli.check.Configuration;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.format.GithubFormat;
import dev.fencelint.cli.format.HtmlFormat;
import dev.fencelint.cli.format.Progress;
import dev.fencelint.cli.format.SarifFormat;
import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.format.TextFormat;
import dev.fencelint.cli.litmus.JcstressFolder;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.InvalidOptionException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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
      "  fencelint check --write-baseline fencelint-baseline.txt src",
      "  fencelint check --baseline fencelint-baseline.txt --format github src"
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:no findings", "1:findings", "2:bad input, or some code was not analysed"})
final class CheckCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    SARIF,
    HTML,
    GITHUB;

    // For the help and for shell completion.
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final int MAX_THREADS = 64;

  @Spec CommandSpec spec;

  @Mixin AnalysisOptions analysis = new AnalysisOptions();

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Accept the present findings: list them in this file, and exit with 0.")
  @Nullable Path newBaseline;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}; text by default.")
  Format format = Format.TEXT;

  @Option(names = "--explain", description = "Draw the failing execution below each finding.")
  boolean explain;

  @Option(
      names = "--jcstress",
      paramLabel = "DIR",
      description = "Write the findings' litmus tests to this source folder, as jcstress tests.")
  @Nullable Path jcstress;

  @Mixin Fixing fixing = new Fixing();

  @Mixin SourceArguments sources = new SourceArguments();

  @Option(
      names = "--threads",
      paramLabel = "COUNT",
      description = "By default as many as pay off and fit in memory. The output is the same.")
  @Nullable Integer threads;

  @Override
  public Integer call() throws BadInputException, InvalidOptionException, IOException {
    fixing.validate(spec.commandLine());

    BaselineWriter baselineWriter = null;
    if (newBaseline != null) {
      baselineWriter = new BaselineWriter(newBaseline);
      // The one in the config file may be this very file, and not exist yet.
      analysis.baseline = "";
    }
    List<SourceFile> files = sources.files(spec.commandLine().getErr());
    Configuration configuration = analysis.parse(files);
    List<Path> classPath = sources.classPath();
    OptionalInt workers = threadCount();
    Results results =
        fixing.run(
            files,
            sources.charset(),
            texts -> check(texts, configuration, classPath, workers),
            spec.commandLine());

    PrintWriter out = spec.commandLine().getOut();
    if (!fixing.diff) {
      switch (format) {
        case TEXT -> new TextFormat(results, Ansi.AUTO.enabled(), explain).write(out);
        case SARIF -> new SarifFormat(results, Version.number()).write(out);
        case HTML -> new HtmlFormat(results).write(out);
        case GITHUB -> new GithubFormat(results).write(out);
      }
    }
    out.flush();
    Summary.write(results, spec.commandLine().getErr());
    if (jcstress != null) {
      int tests = JcstressFolder.write(results.findings(), jcstress);
      Summary.say("jcstress tests written: " + tests, spec.commandLine().getErr());
    }

    if (baselineWriter != null) {
      baselineWriter.write(results, spec.commandLine().getErr());
      return ExitCode.CLEAN;
    }
    if (!results.isComplete() || fixing.hasFailed()) {
      return ExitCode.FAILED;
    }
    return results.findings().isEmpty() ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }

  private Results check(
      List<SourceFile> files,
      Configuration configuration,
      List<Path> classPath,
      OptionalInt threads)
      throws IOException {
    try (Progress progress = new Progress(spec.commandLine().getErr(), Ansi.AUTO.enabled())) {
      return new SourceCheck(configuration, classPath, progress::update)
          .runInParallel(files, threads);
    }
  }

  private OptionalInt threadCount() throws BadInputException {
    if (threads != null && (threads < 1 || threads > MAX_THREADS)) {
      throw new BadInputException("--threads must be from 1 to " + MAX_THREADS);
    }
    return threads == null ? OptionalInt.empty() : OptionalInt.of(threads);
  }
}
