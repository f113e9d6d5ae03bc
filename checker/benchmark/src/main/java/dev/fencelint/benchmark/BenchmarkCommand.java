package dev.fencelint.benchmark;

import dev.fencelint.corpus.Sources;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code checker/benchmark/run}. */
@Command(
    name = "checker/benchmark/run",
    description = "Measures Fencelint's speed, and prints a Markdown table.",
    showDefaultValues = true,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {"0:all targets met", "1:a target missed", "2:a row could not be measured"})
public final class BenchmarkCommand implements Callable<Integer> {
  enum Row {
    START_UP,
    COLLECTIONS,
    AGRONA,
    CAFFEINE,
    GUAVA,
    JAVA_BASE,
    FILES,
    METHOD,
    CALLS,
    EDITOR,
    EDITOR_DENSE,
    EDITOR_GUAVA,
    EXPLORE,
    LINCHECK,
    JCSTRESS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "ROW", description = "What to measure.")
  List<Row> rows = List.of(Row.values());

  @Option(names = "--rounds", paramLabel = "N", description = "How often each ratio is taken.")
  int rounds = 3;

  @Option(names = "--no-peers", description = "Leave out every other tool but bare javac.")
  boolean noPeers;

  @Option(names = "--cache", paramLabel = "FOLDER", description = "Where sources are unpacked.")
  Path cache = Path.of("target/corpus");

  @Option(names = "--work", paramLabel = "FOLDER", description = "Where logs and output go.")
  Path work = Path.of("target/benchmark");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this text.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new BenchmarkCommand()).execute(arguments));
  }

  @Override
  public Integer call() throws InterruptedException {
    if (rounds < 1) {
      throw new ParameterException(spec.commandLine(), "--rounds must be at least 1");
    }
    Bench bench = new Bench(new Sources(cache), work, rounds, spec.commandLine().getErr());
    List<Figure> figures = new ArrayList<>();
    for (Row row : rows) {
      try {
        // The launcher may have to build first.
        Stopwatch.time(List.of(Bench.LAUNCHER, "--version"), 0, work.resolve("launcher.log"));
        figures.addAll(measure(row, bench));
      } catch (IOException e) {
        String reason = e.getClass() == IOException.class ? "" + e.getMessage() : e.toString();
        bench.progress().println(row + ": " + reason);
        figures.add(new Figure(row.toString(), reason, "", Figure.Status.FAILED));
      }
    }
    print(figures);
    if (figures.stream().anyMatch(figure -> figure.status() == Figure.Status.FAILED)) {
      return 2;
    }
    return figures.stream().anyMatch(figure -> figure.status() == Figure.Status.MISSED) ? 1 : 0;
  }

  private List<Figure> measure(Row row, Bench bench) throws IOException, InterruptedException {
    // The slower peers run on the smallest library alone, to keep a whole run short.
    return switch (row) {
      case AGRONA ->
          compare(
              bench,
              Library.AGRONA,
              Tool.PMD,
              Tool.ERROR_PRONE_OFF,
              Tool.ERROR_PRONE,
              Tool.SPOTBUGS,
              Tool.LOCK_CHECKER);
      case START_UP -> StartUpRow.measure(bench);
      case COLLECTIONS -> compare(bench, Library.COLLECTIONS);
      case CAFFEINE -> compare(bench, Library.CAFFEINE, Tool.PMD);
      case GUAVA -> compare(bench, Library.GUAVA, Tool.PMD);
      case JAVA_BASE -> JavaBaseRow.measure(bench);
      case FILES -> GrowthRow.measure(Growth.FILES, bench);
      case METHOD -> GrowthRow.measure(Growth.METHOD, bench);
      case CALLS -> GrowthRow.measure(Growth.CALLS, bench);
      case EDITOR -> EditorRow.PLAIN.measure(bench);
      case EDITOR_DENSE -> EditorRow.DENSE.measure(bench);
      case EDITOR_GUAVA -> EditorRow.CONNECTED.measure(bench);
      case EXPLORE -> ExplorerRow.measure(bench);
      case LINCHECK -> noPeers ? List.of() : ExplorerPeers.lincheck(bench);
      case JCSTRESS -> noPeers ? List.of() : ExplorerPeers.jcstress(bench);
    };
  }

  private List<Figure> compare(Bench bench, Library library, Tool... peers)
      throws IOException, InterruptedException {
    return new LibraryRow(library, noPeers ? List.of() : List.of(peers)).measure(bench);
  }

  private void print(List<Figure> figures) {
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "JDK %s, %s on %s, %d cores; rounds: %d.%n%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        rounds);
    out.println(Figure.HEADER);
    figures.forEach(figure -> out.println(figure.line()));
    out.flush();
  }
}
