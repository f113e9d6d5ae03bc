package dev.fencelint.benchmark;

import static java.util.stream.Collectors.toSet;

import dev.fencelint.explorer.Budget;
import dev.fencelint.explorer.Exploration;
import dev.fencelint.explorer.Explorer;
import dev.fencelint.explorer.TestMethod;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The explorer on the classic algorithms: its speed, its heap, and the weakenings that it finds.
 */
final class ExplorerRow {
  static final Path ALGORITHMS = Path.of("test-data/algorithms");

  /** The most runs that the explorer and Lincheck get for a client. */
  static final int RUNS_TO_FIND = 1_000;

  private static final int RUNS_TO_TIME = 20_000;
  private static final double TARGET = 10_000;

  /** What one client came to. The CPU time is that of the whole process, and the heap is live. */
  private record Result(String name, boolean failed, double runsPerSecond, double mebibytes) {
    static Result parse(String line) {
      String[] words = line.split(" ", -1);
      return new Result(
          words[1],
          Boolean.parseBoolean(words[2]),
          Double.parseDouble(words[3]),
          Double.parseDouble(words[4]));
    }
  }

  private ExplorerRow() {}

  static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
    List<Algorithm> all = Algorithm.all(ALGORITHMS);
    Path classes = write(bench, all);
    Algorithm.compile(classes);
    List<Figure> figures = new ArrayList<>(speed(bench, classes));
    Stopwatch.Cost cost = bench.time("explorer-search", command(classes, RUNS_TO_FIND, all), 0);
    Set<String> failed =
        results(bench, "explorer-search").stream()
            .filter(Result::failed)
            .map(Result::name)
            .collect(toSet());
    figures.addAll(score("explore", all, failed, cost));
    return figures;
  }

  private static List<Figure> speed(Bench bench, Path classes)
      throws IOException, InterruptedException {
    List<Algorithm> originals = Algorithm.originals(ALGORITHMS);
    // The first pass warms the JVM up.
    List<Algorithm> twice = Stream.concat(originals.stream(), originals.stream()).toList();
    bench.time("explorer-speed", command(classes, RUNS_TO_TIME, twice), 0);
    List<Result> results = results(bench, "explorer-speed");
    Sample speeds =
        new Sample(results.stream().skip(originals.size()).map(Result::runsPerSecond).toList());
    String speed =
        String.format(
            Locale.ROOT,
            "%,.0f (%,.0f to %,.0f)",
            speeds.median(),
            speeds.percentile(0),
            speeds.percentile(100));
    double first = results.get(originals.size() - 1).mebibytes();
    double second = results.get(results.size() - 1).mebibytes();
    return List.of(
        Figure.of("explore: runs a CPU second", speed)
            .against("10,000", speeds.percentile(0) >= TARGET),
        Figure.of(
                "explore: live heap after each of two passes",
                String.format(Locale.ROOT, "%.1f and %.1f MiB", first, second))
            .against("flat", second < first + 1));
  }

  /** Writes their sources into a new folder. */
  static Path write(Bench bench, List<Algorithm> algorithms) throws IOException {
    Path folder = Files.createTempDirectory(Files.createDirectories(bench.work()), "algorithms");
    for (Algorithm algorithm : algorithms) {
      algorithm.write(folder);
    }
    return folder;
  }

  /** A weakening counts as found only if the tool passes the algorithm as it is written. */
  static List<Figure> score(
      String tool, List<Algorithm> tried, Set<String> failed, Stopwatch.Cost cost) {
    List<Algorithm> correct = tried.stream().filter(each -> each.line() == 0).toList();
    long alarms = correct.stream().filter(each -> failed.contains(each.name())).count();
    long found =
        tried.stream()
            .filter(each -> failed.contains(each.name()))
            .filter(each -> !failed.contains(new Algorithm(each.folder(), 0).name()))
            .count();
    return List.of(
        Figure.of(tool + ": weakenings found", found + " of " + (tried.size() - correct.size())),
        Figure.of(tool + ": correct algorithms failed", alarms + " of " + correct.size()),
        Figure.of(
            tool + ": CPU and wall for both",
            String.format(Locale.ROOT, "%.0f s, %.0f s", cost.cpu(), cost.wall())));
  }

  private static List<Result> results(Bench bench, String name) throws IOException {
    return Files.readAllLines(bench.work().resolve(name + ".log")).stream()
        .filter(line -> line.startsWith("RESULT "))
        .map(Result::parse)
        .toList();
  }

  private static List<String> command(Path classes, int runs, List<Algorithm> algorithms) {
    List<String> command =
        new ArrayList<>(List.of(Bench.jdk("java"), "-Xmx512m", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Child.class.getName()));
    command.addAll(List.of(classes.toString(), String.valueOf(runs)));
    algorithms.forEach(algorithm -> command.add(algorithm.client()));
    return command;
  }

  /** Takes a folder of classes, a number of runs and clients, and prints a result for each. */
  static final class Child {
    private Child() {}

    public static void main(String[] arguments) throws IOException {
      URL[] classes = {Path.of(arguments[0]).toUri().toURL()};
      Explorer explorer = new Explorer(new URLClassLoader(classes, null));
      Budget budget = new Budget(Integer.parseInt(arguments[1]), Duration.ofDays(1), 1);
      for (String client : List.of(arguments).subList(2, arguments.length)) {
        Duration before = cpu();
        Exploration result =
            explorer.explore(TestMethod.parse(client), budget, Explorer.Progress.SILENT);
        double seconds = Math.max(1, cpu().minus(before).toMillis()) / 1e3;
        ManagementFactory.getMemoryMXBean().gc();
        double heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 0x1p20;
        System.out.printf(
            Locale.ROOT,
            "RESULT %s %b %.0f %.1f%n",
            client.substring(0, client.indexOf('.')),
            result.failure().isPresent(),
            result.runs() / seconds,
            heap);
      }
    }

    private static Duration cpu() {
      return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
  }
}
