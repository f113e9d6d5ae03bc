package dev.fencelint.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the plugin costs for one short file with a bug, which is that of starting the engine. */
final class StartUpRow {
  private static final String SOURCE = "examples/bugs/Evacuator.java";

  private StartUpRow() {}

  static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
    Path output = Files.createDirectories(bench.work().resolve("start-up"));
    Path fileList = Files.writeString(output.resolve("files.txt"), SOURCE);
    Tool.Input input = new Tool.Input(Path.of(SOURCE), fileList, output.toString(), output);
    List<Double> extra = new ArrayList<>();
    for (int round = 0; round < bench.rounds(); round++) {
      double bare = cpu(Tool.JAVAC, input, bench);
      extra.add(cpu(Tool.PLUGIN, input, bench) - bare);
    }
    return List.of(
        Figure.of(
            "One short file: the plugin's CPU beyond javac's", new Sample(extra).describe(" s")));
  }

  private static double cpu(Tool tool, Tool.Input input, Bench bench)
      throws IOException, InterruptedException {
    return bench
        .time("start-up: " + tool.title, tool.command(input, bench), tool.worstExit())
        .cpu();
  }
}
