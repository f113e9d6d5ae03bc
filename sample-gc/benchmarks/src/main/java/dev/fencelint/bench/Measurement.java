package dev.fencelint.bench;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Prints the counts and times of one benchmark, for the collector that is on the class path. */
public final class Measurement {
  private Measurement() {}

  /** Takes the benchmark's class name, then each number of threads to time it with. */
  public static void main(String[] args) throws ReflectiveOperationException, RunnerException {
    if (args.length == 0) {
      System.err.println("usage: Measurement BENCHMARK_CLASS [THREADS...]");
      System.exit(2);
    }
    printCounts(args[0]);
    for (int i = 1; i < args.length; i++) {
      printTime(args[0], Integer.parseInt(args[i]));
    }
  }

  private static void printCounts(String benchmark) throws ReflectiveOperationException {
    Workload workload =
        new CountingClassLoader()
            .loadClass(benchmark)
            .asSubclass(Workload.class)
            .getConstructor()
            .newInstance();
    workload.run();
    System.out.printf(Locale.ROOT, "  %,12d objects%n", workload.objects());
    for (Map.Entry<String, Long> count : Tally.drain().entrySet()) {
      System.out.printf(Locale.ROOT, "  %,12d %s%n", count.getValue(), count.getKey());
    }
  }

  private static void printTime(String benchmark, int threads) throws RunnerException {
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(benchmark))
            .threads(threads)
            .forks(3)
            .warmupIterations(3)
            .warmupTime(TimeValue.milliseconds(400))
            .measurementIterations(5)
            .measurementTime(TimeValue.milliseconds(400))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    Result<?> time = new Runner(options).runSingle().getPrimaryResult();
    System.out.printf(
        Locale.ROOT,
        "  %12.1f +/- %.1f ns an object, threads: %d%n",
        time.getScore(),
        time.getScoreError(),
        threads);
  }
}
