package dev.fencelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.format.SarifFormat;
import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.format.TextFormat;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.ClassPath;
import dev.fencelint.cli.source.SourceFinder;
import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.report.Options;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code fencelint check}. */
@Command(
    name = "check",
    description = "Checks Java sources. They need not compile.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:no findings", "1:findings", "2:bad input, or some code was not analysed"})
final class CheckCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    SARIF
  }

  @Spec CommandSpec spec;

  @Mixin AnalysisOptions analysis = new AnalysisOptions();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or sarif.")
  Format format = Format.TEXT;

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

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A .java file, a folder, or a jar or zip of sources.")
  List<Path> paths = new ArrayList<>();

  @Override
  public Integer call() throws BadInputException, InvalidOptionException, IOException {
    List<RuleInfo> rules = Rules.all().stream().map(Rule::info).toList();
    Options options = analysis.parse(rules);
    Results results =
        new SourceCheck(options, ClassPath.parse(classPath))
            .run(SourceFinder.find(paths, charset()));

    PrintWriter out = spec.commandLine().getOut();
    switch (format) {
      case TEXT -> new TextFormat(results, options).write(out);
      case SARIF -> new SarifFormat(results, options, rules, Version.number()).write(out);
    }
    out.flush();
    Summary.write(results, spec.commandLine().getErr());

    if (!results.isComplete()) {
      return ExitCode.FAILED;
    }
    return results.findings().isEmpty() ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }

  private Charset charset() throws BadInputException {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("unknown encoding '" + encoding + "'", e);
    }
  }
}
