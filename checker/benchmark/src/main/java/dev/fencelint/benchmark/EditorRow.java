package dev.fencelint.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletionException;

/** Types into a real file, a character an edit, with its whole library as the workspace. */
record EditorRow(String artifact, String file, int edits) {
  /** Nearly every method has relaxed accesses or a CAS. */
  static final EditorRow DENSE =
      new EditorRow(
          "org.jctools:jctools-core:4.0.7", "org/jctools/maps/NonBlockingHashMapLong.java", 200);

  /** Ordinary code, in a library that is full of atomics. */
  static final EditorRow PLAIN =
      new EditorRow(Library.AGRONA.artifact(), "org/agrona/collections/IntHashSet.java", 1000);

  /** Its imports lead to much of a large library. */
  static final EditorRow CONNECTED =
      new EditorRow(
          Library.GUAVA.artifact(), "com/google/common/util/concurrent/AbstractFuture.java", 200);

  private static final int WARM_UP_EDITS = 20;
  private static final int LIMIT_MILLIS = 300;
  private static final double FLAT = 1.1;

  private static final String TYPED =
      """
        int typed(java.util.concurrent.atomic.AtomicReference<int[]> slot) {
          return slot.getPlain() == null ? 0 : slot.getPlain()[0];
        }
      """;

  List<Figure> measure(Bench bench) throws IOException, InterruptedException {
    Path root = bench.sources().folderOf(artifact);
    Path path = root.resolve(file);
    Process server =
        new ProcessBuilder(Bench.LAUNCHER, "lsp", "--config=")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      String text = Files.readString(path);
      Typist typist = new Typist(server, root, path);
      double first = typist.type(text);
      type(typist, text, WARM_UP_EDITS);
      double before = liveMebibytes(server, bench);
      Sample millis = type(typist, text, edits);
      double after = liveMebibytes(server, bench);

      String name =
          String.format(
              Locale.ROOT, "Editor, `%s` (%d lines)", path.getFileName(), text.lines().count());
      String latency =
          String.format(
              Locale.ROOT,
              "%.0f ms (median %.0f, most %.0f; on opening %.0f)",
              millis.percentile(95),
              millis.median(),
              millis.percentile(100),
              first);
      String heap = String.format(Locale.ROOT, "%.1f MiB, then %.1f", before, after);
      return List.of(
          Figure.of(name + ": 95% of " + edits + " edits within", latency)
              .against(LIMIT_MILLIS + " ms", millis.percentile(95) <= LIMIT_MILLIS),
          Figure.of(name + ": live heap before and after", heap)
              .against("flat: at most " + FLAT + " times", after <= FLAT * before));
    } catch (CompletionException e) {
      throw new IOException("the language server did not start", e);
    } finally {
      server.descendants().forEach(ProcessHandle::destroy);
      server.destroy();
    }
  }

  private static Sample type(Typist typist, String text, int count)
      throws IOException, InterruptedException {
    int end = text.lastIndexOf('}');
    List<Double> millis = new ArrayList<>();
    for (int edit = 0; edit < count; edit++) {
      // A new name each time round, which a cache of texts or names would have to keep.
      String method = TYPED.replace("typed", "typed" + edit / TYPED.length());
      String typed =
          method.substring(0, method.length() - TYPED.length() + edit % TYPED.length() + 1);
      millis.add(typist.type(text.substring(0, end) + typed + text.substring(end)));
    }
    return new Sample(millis);
  }

  /** The serial collector leaves dead objects in place, except in every fourth full collection. */
  private static double liveMebibytes(Process server, Bench bench)
      throws IOException, InterruptedException {
    double least = Double.MAX_VALUE;
    for (int collection = 0; collection < 4; collection++) {
      least = Math.min(least, mebibytesAfterCollection(server, bench));
    }
    return least;
  }

  /** The histogram follows a full collection, and ends with its total. */
  private static double mebibytesAfterCollection(Process server, Bench bench)
      throws IOException, InterruptedException {
    Path log = bench.work().resolve("histogram.log");
    // The launcher is a script that waits for its JVM.
    ProcessHandle jvm = server.children().findAny().orElse(server.toHandle());
    Stopwatch.time(List.of(Bench.jdk("jcmd"), "" + jvm.pid(), "GC.class_histogram"), 0, log);
    String histogram = Files.readString(log).strip();
    return Double.parseDouble(histogram.substring(histogram.lastIndexOf(' '))) / (1 << 20);
  }
}
