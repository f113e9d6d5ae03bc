package dev.fencelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.format.ExplorationFormat;
import dev.fencelint.cli.format.Progress;
import dev.fencelint.cli.source.AtomicFile;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.ClassPath;
import dev.fencelint.explorer.Budget;
import dev.fencelint.explorer.Explorer;
import dev.fencelint.explorer.TestMethod;
import dev.fencelint.explorer.classes.CannotRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code fencelint explore}. */
@Command(
    name = "explore",
    description =
        "Runs a test's class files many times under the memory model, and shows a run that fails.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  fencelint explore --classpath out app.QueueClient",
      "  fencelint explore --classpath 'out:lib/*' --weaken app.QueueTest#handsOver"
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:no run failed", "1:a run failed", "2:bad input, or code that it cannot run"})
final class ExploreCommand implements Callable<Integer> {
  private static final int RUNS = 100_000;
  private static final double SECONDS = 8;

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "CLASS[#METHOD]", description = "The test. By default its main method.")
  String test = "";

  @Option(
      names = {"-cp", "--classpath"},
      paramLabel = "PATH",
      description = "The folders and jars of the test and of all that it uses. Default: .")
  String classPath = ".";

  @Option(names = "--runs", paramLabel = "N", description = "Stop after N runs. Default: 100000.")
  @Nullable Integer runs;

  @Option(
      names = "--time",
      paramLabel = "SECONDS",
      description = "Stop after this long. Default: 8. Either limit, given alone, lifts the other.")
  @Nullable Double seconds;

  @Option(names = "--seed", paramLabel = "N", description = "The first run's seed. Default: 1.")
  long seed = 1;

  @Option(
      names = "--weaken",
      description = "Relax one ordering at a time, and list those that the test needs.")
  boolean weaken;

  @Option(
      names = "--only",
      paramLabel = "PREFIX",
      description = "Weaken only the classes whose names start so, such as app.Queue.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--strict-jdk",
      description =
          "Give java.util.concurrent only the orderings that it asks for, not those of x86.")
  boolean strictJdk;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Also write the report as a web page.")
  @Nullable Path html;

  @Override
  public Integer call() throws BadInputException, IOException {
    Budget budget = budget();
    if (!weaken && !only.isEmpty()) {
      throw new BadInputException("--only needs --weaken");
    }
    if (html != null && (Files.isDirectory(html) || !Files.isDirectory(html.resolveSibling(".")))) {
      throw new BadInputException("--html: " + html + " is not a file in a folder that exists");
    }
    Explorer.Survey survey = explore(budget);
    ExplorationFormat format = new ExplorationFormat(test, survey, weaken);
    PrintWriter out = spec.commandLine().getOut();
    format.writeText(out);
    out.flush();
    if (html != null) {
      try {
        AtomicFile.write(html, format.page().getBytes(UTF_8));
      } catch (IOException e) {
        throw new BadInputException("--html: cannot write " + html, e);
      }
    }
    return survey.asWritten().failure().isPresent() ? ExitCode.FINDINGS : ExitCode.CLEAN;
  }

  private Budget budget() throws BadInputException {
    if (runs != null && runs < 2) {
      throw new BadInputException("--runs: " + runs + " is less than 2");
    }
    if (seconds != null && !(seconds >= 0.001)) {
      throw new BadInputException("--time: " + seconds + " is less than 0.001");
    }
    double time = seconds != null ? seconds : runs == null ? SECONDS : Double.MAX_VALUE;
    int most = runs != null ? runs : seconds == null ? RUNS : Integer.MAX_VALUE;
    return new Budget(most, Duration.ofNanos((long) (time * 1e9)), seed);
  }

  private Explorer.Survey explore(Budget budget) throws BadInputException, IOException {
    List<URL> entries = new ArrayList<>();
    for (Path entry : ClassPath.parse(classPath)) {
      entries.add(entry.toUri().toURL());
    }
    try (URLClassLoader files = new URLClassLoader(entries.toArray(URL[]::new), null);
        Progress progress = new Progress(spec.commandLine().getErr(), Ansi.AUTO.enabled())) {
      TestMethod method = TestMethod.parse(test);
      Explorer explorer = new Explorer(files, strictJdk);
      return weaken
          ? explorer.weaken(method, this::isWanted, budget, progress::update)
          : new Explorer.Survey(explorer.explore(method, budget, progress::update), List.of());
    } catch (CannotRun e) {
      throw new BadInputException("cannot run " + test + ": " + e.getMessage(), e);
    }
  }

  private boolean isWanted(String className) {
    return only.isEmpty() || only.stream().anyMatch(className::startsWith);
  }
}
