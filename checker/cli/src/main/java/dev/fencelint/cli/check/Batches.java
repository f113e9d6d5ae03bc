package dev.fencelint.cli.check;

import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.fencelint.cli.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Splits files into javac tasks, since a task ignores all but the first class of a name, and stands
 * in for one module of the JDK at most.
 *
 * <p>Of several files that declare one class, each file sees the one nearest to it in the folder
 * tree. Files that see the same ones share a task.
 */
final class Batches {
  /** The files to give javac, and those among them to check. */
  record Batch(List<SourceFile> visible, List<SourceFile> checked, Optional<String> jdkModule) {}

  /**
   * A file, the qualified names of its top-level classes, and the JDK module that has its package.
   */
  record Declarations(SourceFile file, Set<String> classes, Optional<String> jdkModule) {
    Path folder() {
      return file.path().toAbsolutePath().resolveSibling("");
    }
  }

  private Batches() {}

  static List<Batch> of(List<Declarations> files) {
    return files.stream().collect(groupingBy(Declarations::jdkModule)).entrySet().stream()
        .flatMap(module -> separateRivals(module.getValue(), module.getKey()).stream())
        .toList();
  }

  private static List<Batch> separateRivals(List<Declarations> files, Optional<String> jdkModule) {
    Map<String, Long> declarers =
        files.stream()
            .flatMap(file -> file.classes().stream())
            .collect(groupingBy(name -> name, counting()));
    List<Declarations> rivals =
        files.stream()
            .filter(
                file -> file.classes().stream().anyMatch(c -> declarers.getOrDefault(c, 0L) > 1))
            .toList();

    Map<Path, Set<SourceFile>> hiddenByFolder = new HashMap<>();
    Map<Set<SourceFile>, List<SourceFile>> checkedByHidden = new LinkedHashMap<>();
    for (Declarations file : files) {
      Set<SourceFile> hidden =
          hiddenByFolder.computeIfAbsent(file.folder(), at -> losers(nearestFirst(rivals, at)));
      if (hidden.contains(file.file())) {
        hidden = losers(Stream.concat(Stream.of(file), nearestFirst(rivals, file.folder())));
      }
      checkedByHidden.computeIfAbsent(hidden, unused -> new ArrayList<>()).add(file.file());
    }

    List<Batch> batches = new ArrayList<>();
    checkedByHidden.forEach(
        (hidden, checked) -> {
          Stream<SourceFile> all = files.stream().map(Declarations::file);
          batches.add(
              new Batch(all.filter(file -> !hidden.contains(file)).toList(), checked, jdkModule));
        });
    return batches;
  }

  private static Stream<Declarations> nearestFirst(List<Declarations> files, Path folder) {
    Map<Integer, List<Declarations>> byNearness = new TreeMap<>(reverseOrder());
    byNearness.putAll(files.stream().collect(groupingBy(file -> nearness(folder, file.folder()))));
    return byNearness.values().stream().flatMap(List::stream);
  }

  /** Counts the leading names that two folders share. A folder is nearer than its subfolders. */
  static int nearness(Path from, Path to) {
    int limit = Math.min(from.getNameCount(), to.getNameCount());
    int shared = 0;
    while (shared < limit && from.getName(shared).equals(to.getName(shared))) {
      shared++;
    }
    return from.equals(to) ? shared + 1 : shared;
  }

  /** The files that declare a class which an earlier one has taken. */
  private static Set<SourceFile> losers(Stream<Declarations> candidates) {
    Set<String> taken = new HashSet<>();
    Set<SourceFile> losers = new HashSet<>();
    for (Declarations candidate : candidates.distinct().toList()) {
      if (Collections.disjoint(taken, candidate.classes())) {
        taken.addAll(candidate.classes());
      } else {
        losers.add(candidate.file());
      }
    }
    return losers;
  }
}
