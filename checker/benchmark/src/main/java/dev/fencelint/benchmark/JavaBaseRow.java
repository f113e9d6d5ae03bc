package dev.fencelint.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Checks all of the running JDK's {@code java.base} in a small heap. */
final class JavaBaseRow {
  // The JIT and the collector alone lift one busy thread above 1.
  private static final double BOTH_CORES = 1.5;

  private JavaBaseRow() {}

  /** One run is enough to tell whether it fits. */
  static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
    Path sources = bench.sources().folderOf("jdk-" + Runtime.version().feature() + ":java.base");
    List<String> command =
        List.of(
            "env", "JDK_JAVA_OPTIONS=-Xmx1g", Bench.LAUNCHER, "check", "--config=", "" + sources);
    Stopwatch.Cost cost = bench.time("java.base", command, Tool.CHECK.worstExit());
    double cores = cost.cpu() / cost.wall();
    String what = "`java.base`: `fencelint check` in a 1 GB heap";
    return List.of(
        Figure.of(what, String.format(Locale.ROOT, "%.0f s wall", cost.wall()))
            .against("analyses it all", true),
        Figure.of("`java.base`: CPU over wall", String.format(Locale.ROOT, "%.2f cores", cores))
            .against("both: at least " + BOTH_CORES, cores >= BOTH_CORES));
  }
}
