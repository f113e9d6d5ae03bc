package dev.fencelint.gc.demo;

import dev.fencelint.gc.CollectionKind;
import dev.fencelint.gc.CollectionReport;
import dev.fencelint.gc.Heap;
import dev.fencelint.gc.HeapConfig;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Runs {@link RingWorkload} on several threads and prints a line for each collection. */
public final class Demo {
  private static final String USAGE = "usage: sample-gc/demo [parallel | concurrent]";
  private static final int MUTATORS = 3;
  private static final int WORKERS = 2;
  private static final int CAPACITY_WORDS = 400_000;
  private static final int BUFFER_WORDS = 2048;

  private Demo() {}

  /** Exits with 0, with 1 if the heap lost a write, or with 2 for bad arguments. */
  public static void main(String[] args) {
    System.exit(run(List.of(args), System.out, System.err));
  }

  static int run(List<String> args, PrintStream out, PrintStream err) {
    List<CollectionKind> kinds;
    switch (String.join(" ", args)) {
      case "" -> kinds = List.of(CollectionKind.values());
      case "parallel" -> kinds = List.of(CollectionKind.PARALLEL);
      case "concurrent" -> kinds = List.of(CollectionKind.CONCURRENT);
      case "-h", "--help" -> {
        out.println(USAGE);
        return 0;
      }
      default -> {
        err.println("demo: unknown collection kind '" + String.join(" ", args) + "'");
        err.println(USAGE);
        return 2;
      }
    }
    long steps = (long) MUTATORS * RingWorkload.STEPS;
    for (CollectionKind kind : kinds) {
      out.printf(
          Locale.ROOT,
          "%s: %d mutators, %d workers, %d words%n",
          kind,
          MUTATORS,
          WORKERS,
          CAPACITY_WORDS);
      long sum = runRings(kind, out);
      out.printf(Locale.ROOT, "  the counters hold %d of %d increments%n", sum, steps);
      if (sum != steps) {
        return 1;
      }
    }
    return 0;
  }

  private static long runRings(CollectionKind kind, PrintStream out) {
    int roots = MUTATORS * RingWorkload.ROOTS;
    HeapConfig config =
        new HeapConfig(CAPACITY_WORDS, BUFFER_WORDS, roots, MUTATORS, WORKERS, kind);
    Executor ownThread = task -> new Thread(task, "mutator").start();
    try (Heap heap = new Heap(config, report -> out.println(logLine(report)))) {
      List<CompletableFuture<Long>> sums =
          Stream.generate(
                  () -> CompletableFuture.supplyAsync(() -> RingWorkload.run(heap), ownThread))
              .limit(MUTATORS)
              .toList();
      return sums.stream().mapToLong(CompletableFuture::join).sum();
    }
  }

  private static String logLine(CollectionReport report) {
    return String.format(
        Locale.ROOT,
        "  GC(%d) %d -> %d words, %d objects moved (%d by mutators), pause %.1f ms",
        report.number(),
        report.usedWords(),
        report.liveWords(),
        report.liveObjects(),
        report.copiedByMutators(),
        report.pause().toNanos() / 1e6);
  }
}
