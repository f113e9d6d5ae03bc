package dev.fencelint.cli;

import dev.fencelint.cli.check.Configuration;
import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.check.SourceCheck;
import dev.fencelint.cli.check.SourcePath;
import dev.fencelint.cli.fix.FixRun;
import dev.fencelint.cli.format.Progress;
import dev.fencelint.cli.history.MergeBase;
import dev.fencelint.cli.history.OldFindings;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.cli.source.SourceReader;
import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.report.Options;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;

/** The options of {@code check} that say how the sources are analysed, and against what. */
final class Checking {
  private static final int MAX_THREADS = 64;
  private static final int OLDEST_RELEASE = 8;

  @Option(
      names = "--since",
      paramLabel = "REF",
      description = "Report only the findings that the merge base with this git revision lacks.")
  @Nullable String since;

  @Option(
      names = "--sourcepath",
      paramLabel = "PATH",
      description = "Source folders that are not checked, and that calls are followed into.")
  String sourcePath = "";

  @Option(
      names = "--release",
      paramLabel = "N",
      description = "The Java release of the sources, which fixes keep to.")
  @Nullable Integer release;

  @Option(
      names = "--threads",
      paramLabel = "COUNT",
      description = "By default as many as pay off and fit in memory. The output is the same.")
  @Nullable Integer threads;

  /** Refuses bad options before any analysis. */
  Run prepare(
      List<SourceFile> files, AnalysisOptions analysis, SourceOptions sources, PrintWriter err)
      throws BadInputException, InvalidOptionException, IOException {
    if (threads != null && (threads < 1 || threads > MAX_THREADS)) {
      throw new BadInputException("--threads must be from 1 to " + MAX_THREADS);
    }
    int newest = Runtime.version().feature();
    if (release != null && (release < OLDEST_RELEASE || release > newest)) {
      throw new BadInputException(
          "--release must be from %s to %s, the version of this JDK"
              .formatted(OLDEST_RELEASE, newest));
    }
    return new Run(files, analysis, sources, err);
  }

  private List<Path> sourceRoots() throws BadInputException {
    List<Path> roots = new ArrayList<>();
    for (String entry : sourcePath.split(File.pathSeparator, -1)) {
      if (!Files.isDirectory(Path.of(entry))) {
        throw new BadInputException("--sourcepath: " + entry + " is not a folder");
      } else if (!entry.isEmpty()) {
        roots.add(Path.of(entry).toAbsolutePath().normalize());
      }
    }
    return roots;
  }

  private static OptionalInt optional(@Nullable Integer number) {
    return number == null ? OptionalInt.empty() : OptionalInt.of(number);
  }

  /** Checks the files, and then each draft of their fixes. */
  final class Run implements FixRun.Checker, AutoCloseable {
    private final Configuration configuration;
    private final List<Path> classPath;
    private final List<Path> roots;
    private final SourceReader reader;
    private final PrintWriter err;
    private final @Nullable MergeBase base;

    private Run(
        List<SourceFile> files, AnalysisOptions analysis, SourceOptions sources, PrintWriter err)
        throws BadInputException, InvalidOptionException, IOException {
      this.configuration = analysis.parse(files);
      this.classPath = sources.classPath();
      this.roots = sourceRoots();
      this.reader = new SourceReader(sources.charset());
      this.err = err;
      this.base = since == null ? null : new MergeBase(since, files, reader);
    }

    @Override
    public Results check(List<SourceFile> files) throws IOException {
      Results results = check(files, file -> true, configuration, reader::read);
      if (base == null || results.findings().isEmpty()) {
        return results;
      }
      return findOld(base, results).removeFrom(results);
    }

    private OldFindings findOld(MergeBase base, Results today) throws IOException {
      SourcePath.Texts oldTexts =
          file -> {
            Optional<SourceFile> version = base.versionOf(file);
            return version.isPresent() ? version.get() : reader.read(file);
          };
      Options any = configuration.of(today.source(today.findings().get(0).at()).orElseThrow());
      // A file that is gone has no options of its own.
      Configuration options =
          file -> today.files().containsKey(file.toUri()) ? configuration.of(file) : any;
      return new OldFindings(
          base, today, (files, wanted) -> check(files, wanted, options, oldTexts));
    }

    private Results check(
        List<SourceFile> files,
        Predicate<SourceFile> wanted,
        Configuration options,
        SourcePath.Texts texts)
        throws IOException {
      try (Progress progress = new Progress(err, Ansi.AUTO.enabled())) {
        SourceCheck.Listener listener =
            new SourceCheck.Listener() {
              @Override
              public void checked(int count, int total) {
                progress.update(count, total);
              }

              @Override
              public boolean wants(SourceFile file) {
                return wanted.test(file);
              }
            };
        return new SourceCheck(options, classPath, SourcePath.of(roots, texts), listener)
            .forRelease(optional(release))
            .runInParallel(files, optional(threads));
      }
    }

    @Override
    public void close() throws IOException {
      if (base != null) {
        base.close();
      }
    }
  }
}
