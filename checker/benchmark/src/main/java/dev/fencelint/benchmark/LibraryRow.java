package dev.fencelint.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Runs several tools in turn on one library, and compares each with bare javac. */
final class LibraryRow {
  private final Library library;
  private final List<Tool> tools;
  private final Map<Tool, List<Stopwatch.Cost>> costs = new EnumMap<>(Tool.class);

  LibraryRow(Library library, List<Tool> peers) {
    this.library = library;
    this.tools =
        Stream.concat(Stream.of(Tool.JAVAC, Tool.PLUGIN, Tool.CHECK), peers.stream()).toList();
  }

  List<Figure> measure(Bench bench) throws IOException, InterruptedException {
    Tool.Input input = prepare(bench);
    List<Tool> order = new ArrayList<>(tools);
    for (int round = 0; round < bench.rounds(); round++) {
      for (Tool tool : order) {
        Stopwatch.Cost cost = bench.time(title(tool), tool.command(input, bench), tool.worstExit());
        costs.computeIfAbsent(tool, unused -> new ArrayList<>()).add(cost);
      }
      // A steady drift then favours no tool, and javac and the plugin stay next to each other.
      Collections.reverse(order);
    }
    return tools.stream().flatMap(this::figures).toList();
  }

  private Tool.Input prepare(Bench bench) throws IOException, InterruptedException {
    Path sources = bench.sources().folderOf(library.artifact());
    Path output = Files.createDirectories(bench.work().resolve(library.name()));
    try (Stream<Path> tree = Files.walk(sources)) {
      List<String> files =
          tree.filter(
                  file -> file.toString().endsWith(".java") && !file.endsWith("module-info.java"))
              .map(file -> '"' + file.toString().replaceAll("[\\\\\"]", "\\\\$0") + '"')
              .sorted()
              .toList();
      Path fileList = Files.write(output.resolve("files.txt"), files);
      String jars = bench.classPath(library.dependencies());
      // An empty class path would stand for the working folder.
      String classPath =
          jars.isEmpty() ? Files.createDirectories(output.resolve("empty")).toString() : jars;
      return new Tool.Input(sources, fileList, classPath, output);
    }
  }

  private Stream<Figure> figures(Tool tool) {
    if (tool == Tool.JAVAC) {
      String both = cpu(tool).describe(" s CPU") + ", " + wall(tool).describe(" s wall");
      return Stream.of(Figure.of(title(tool), both));
    } else if (tool == Tool.CHECK) {
      return Stream.concat(faster(Tool.JAVAC, 0.5), faster(Tool.PMD, 0.5));
    }
    Sample ratio = cpu(tool).over(cpu(Tool.JAVAC));
    Figure figure = Figure.of(title(tool) + ", CPU over bare javac's", ratio.describe(""));
    double limit = library.pluginLimit();
    return Stream.of(
        tool == Tool.PLUGIN
            ? figure.against(
                String.format(Locale.ROOT, "at most %.2f", limit), ratio.median() <= limit)
            : figure);
  }

  private Stream<Figure> faster(Tool rival, double limit) {
    if (!tools.contains(rival)) {
      return Stream.empty();
    }
    Sample ratio = wall(Tool.CHECK).over(wall(rival));
    return Stream.of(
        Figure.of(title(Tool.CHECK) + ", wall over " + rival.title + "'s", ratio.describe(""))
            .against("under " + limit, ratio.median() < limit));
  }

  private String title(Tool tool) {
    return library.name() + ": " + tool.title;
  }

  private Sample cpu(Tool tool) {
    return sample(tool, Stopwatch.Cost::cpu);
  }

  private Sample wall(Tool tool) {
    return sample(tool, Stopwatch.Cost::wall);
  }

  private Sample sample(Tool tool, ToDoubleFunction<Stopwatch.Cost> part) {
    return new Sample(
        Objects.requireNonNull(costs.get(tool)).stream().map(part::applyAsDouble).toList());
  }
}
