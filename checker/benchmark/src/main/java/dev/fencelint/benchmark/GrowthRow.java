package dev.fencelint.benchmark;

import dev.fencelint.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Times a program and one ten times its size. Both run in this JVM once it is warm, since the start
 * of a new one would hide most of the growth.
 */
final class GrowthRow {
  private static final int FACTOR = 10;
  private static final int LIMIT = 12;

  private GrowthRow() {}

  static List<Figure> measure(Growth growth, Bench bench) throws IOException, InterruptedException {
    int size = growth.smallSize;
    Path small = write(growth, size, bench.work());
    Path large = write(growth, FACTOR * size, bench.work());
    typicalSeconds(small);
    List<Double> smallTimes = new ArrayList<>();
    List<Double> largeTimes = new ArrayList<>();
    for (int round = 0; round < bench.rounds(); round++) {
      smallTimes.add(typicalSeconds(small));
      largeTimes.add(seconds(large));
      bench
          .progress()
          .printf(
              "%s: %.2f s, then %.2f s%n",
              growth.unit, smallTimes.get(round), largeTimes.get(round));
    }
    Sample ratio = new Sample(largeTimes).over(new Sample(smallTimes));
    String what =
        "Wall time for %d %s, over that for %d".formatted(FACTOR * size, growth.unit, size);
    return List.of(
        Figure.of(what, ratio.describe("")).against("at most " + LIMIT, ratio.median() <= LIMIT));
  }

  static Path write(Growth growth, int size, Path work) throws IOException {
    Path folder = Files.createDirectories(work.resolve(growth + "-" + size));
    for (Map.Entry<String, String> file : growth.files(size).entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    return folder;
  }

  private static double typicalSeconds(Path folder) throws IOException, InterruptedException {
    List<Double> times = new ArrayList<>();
    for (int run = 0; run < 5; run++) {
      times.add(seconds(folder));
    }
    return new Sample(times).median();
  }

  static double seconds(Path folder) throws IOException, InterruptedException {
    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output);
    long start = System.nanoTime();
    int exitCode = Main.run(printer, printer, "check", "--config=", folder.toString());
    double seconds = (System.nanoTime() - start) / 1e9;
    if (exitCode != 1) {
      String summary = output.toString().lines().reduce("", (earlier, last) -> last);
      throw new IOException("expected the bug in " + folder + ", but got: " + summary);
    }
    return seconds;
  }
}
