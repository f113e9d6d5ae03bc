package dev.fencelint.cli;

import dev.fencelint.cli.annotate.Annotation;
import dev.fencelint.cli.annotate.ModuleDeclarations;
import dev.fencelint.cli.check.Configuration;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.fix.Draft;
import dev.fencelint.cli.fix.Drafts;
import dev.fencelint.cli.format.DraftsFormat;
import dev.fencelint.cli.format.Progress;
import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.cli.source.SourceFinder;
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
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code fencelint annotate}. */
@Command(
    name = "annotate",
    description =
        "Writes the contracts that the code keeps today, as annotations with their imports.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  fencelint annotate --diff src/main/java", "  fencelint annotate src/main/java"},
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:done", "2:bad input, or some code was not analysed or not written"})
final class AnnotateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--diff", description = "Print what would change, and change nothing.")
  boolean diff;

  @Mixin AnalysisOptions analysis = new AnalysisOptions();

  @Mixin SourceOptions sources = new SourceOptions();

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "A .java file or a folder.")
  List<Path> paths = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    PrintWriter err = spec.commandLine().getErr();
    List<SourceFile> files =
        SourceFinder.find(paths, sources.charset(), note -> Summary.say(note, err));
    Configuration configuration = analysis.parse(files);
    List<Path> classPath = sources.classPath();
    Drafts drafts = new Drafts(sources.charset());
    Annotation.Report report;
    try (Progress progress = new Progress(err, Ansi.AUTO.enabled())) {
      report =
          new Annotation(
                  files,
                  classPath,
                  drafts,
                  (texts, listener) ->
                      new SourceCheck(configuration, classPath, listener).run(texts),
                  progress::update)
              .run();
    }
    ModuleDeclarations modules = new ModuleDeclarations(drafts, sources.charset());
    if (diff) {
      new DraftsFormat(modules.drafts()).writeDiff(spec.commandLine().getOut());
      new DraftsFormat(drafts).writeDiff(spec.commandLine().getOut());
    } else {
      modules.save();
      drafts.save();
    }
    for (Draft module : modules.drafts().all()) {
      Summary.say((diff ? "would add" : "added") + " a requires to " + module.path(), err);
    }
    summarise(report, drafts, err);
    return report.unchanged().isComplete()
            && report.unparsed().isEmpty()
            && drafts.refusals().isEmpty()
        ? ExitCode.CLEAN
        : ExitCode.FAILED;
  }

  private void summarise(Annotation.Report report, Drafts drafts, PrintWriter err) {
    Summary.writeNotes(report.unchanged(), report.unparsed(), err);
    report.withheld().forEach(sentence -> Summary.say(sentence, err));
    DraftsFormat format = new DraftsFormat(drafts);
    format.writeRefusals("annotated", err);
    Summary.say(
        (diff ? "would write " : "wrote ")
            + format.counts("contract", "contracts")
            + (drafts.all().isEmpty() ? "" : "; compile with fencelint-annotations"),
        err);
  }
}
