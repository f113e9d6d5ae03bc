package dev.fencelint.cli.check;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import dev.fencelint.analysis.View;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;
import dev.fencelint.plugin.FileChecker;
import dev.fencelint.report.Options;
import dev.fencelint.report.Review;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** One run of the checker over a set of files. */
public final class SourceCheck {
  /** The stack for a run: javac and the engine recurse, and generated code nests thousands deep. */
  public static final long STACK_BYTES = 512L << 20;

  private final Options options;
  private final List<Path> classPath;
  private final SourcePath sourcePath;
  private final JdkModules jdkModules = new JdkModules();
  private final Listener listener;
  private final Set<URI> excluded = new HashSet<>();
  private final Map<SourceFile, Review> reviews = new TreeMap<>(comparing(SourceFile::path));
  private final Map<URI, Results.BrokenFile> broken = new TreeMap<>();
  private int total;

  /** Hears of each file that has been checked. */
  @FunctionalInterface
  public interface Listener {
    void checked(int count, int total);

    /** Asked just before each file's turn. One that is passed over is there to be referred to. */
    default boolean wants(SourceFile file) {
      return true;
    }

    /** Hears what a file gave, while the engine can still be asked about it. */
    default void reviewed(SourceFile file, Review review, Supplier<Optional<View>> facts) {}
  }

  public SourceCheck(Options options, List<Path> classPath, Listener listener) {
    this(options, classPath, SourcePath.EMPTY, listener);
  }

  public SourceCheck(
      Options options, List<Path> classPath, SourcePath sourcePath, Listener listener) {
    this.sourcePath = sourcePath;
    this.options = options;
    this.classPath = List.copyOf(classPath);
    this.listener = listener;
  }

  /** Checks each file once. The excluded ones are only there for the others to refer to. */
  public Results run(List<SourceFile> files) throws IOException {
    for (SourceFile file : files) {
      if (options.exclusions().cover(file.path())) {
        excluded.add(file.toUri());
      }
      file.damage().ifPresent(damage -> markBroken(file, damage.line(), damage.reason()));
    }
    total = files.size() - excluded.size();
    for (Batches.Batch batch : checkTogetherOrSplit(files)) {
      try (TolerantJavac javac =
          new TolerantJavac(batch.visible(), batch.jdkModule(), classPath, sourcePath)) {
        check(javac, batch.checked());
      }
    }
    return results(files);
  }

  private Results results(List<SourceFile> files) {
    broken.keySet().removeAll(excluded);
    Map<URI, Review> inOrder = new LinkedHashMap<>();
    reviews.forEach((file, review) -> inOrder.put(file.toUri(), review));
    Results results =
        new Results(
            files.stream().collect(toMap(SourceFile::toUri, file -> file)),
            excluded,
            inOrder,
            List.copyOf(broken.values()),
            Optional.empty());
    return options
        .baseline()
        .map(baseline -> results.withStale(new BaselineUpkeep(baseline, results, options).stale()))
        .orElse(results);
  }

  /** Keeps a file's first reason, since that is the cause of any other. */
  private void markBroken(SourceFile file, int line, String reason) {
    broken.putIfAbsent(
        file.toUri(), new Results.BrokenFile(new Span(file.toUri(), 0, 0, line), reason));
  }

  /** Returns the batches that remain. Most trees need only one task, and are parsed only once. */
  private List<Batches.Batch> checkTogetherOrSplit(List<SourceFile> files) throws IOException {
    try (TolerantJavac javac = new TolerantJavac(files, Optional.empty(), classPath, sourcePath)) {
      javac.syntaxErrors().forEach(error -> broken.putIfAbsent(error.at().file(), error));
      List<Batches.Batch> batches =
          Batches.of(files.stream().map(file -> declarations(file, javac.unit(file))).toList());
      if (batches.size() > 1 || batches.get(0).jdkModule().isPresent()) {
        return batches;
      }
      check(javac, files);
      return List.of();
    }
  }

  private Batches.Declarations declarations(SourceFile file, CompilationUnitTree unit) {
    String packageName = Objects.toString(unit.getPackageName(), "");
    Set<String> classes =
        unit.getTypeDecls().stream()
            .filter(ClassTree.class::isInstance)
            .map(tree -> packageName + "." + ((ClassTree) tree).getSimpleName())
            .collect(toSet());
    return new Batches.Declarations(file, classes, jdkModules.owning(packageName));
  }

  private void check(TolerantJavac javac, List<SourceFile> files) {
    FileChecker checker;
    try {
      checker = new FileChecker(javac.enter(), options);
    } catch (RuntimeException | AssertionError crash) {
      // javac is not written for code this broken, and the other batches may still be fine.
      files.forEach(file -> markBroken(file, 1, "not analysed, because javac failed: " + crash));
      return;
    }
    for (SourceFile file : files) {
      if (!excluded.contains(file.toUri()) && listener.wants(file)) {
        Review review = checker.review(javac.unit(file));
        reviews.put(file, review);
        listener.reviewed(file, review, () -> checker.engine().view(javac.unit(file)));
        listener.checked(reviews.size(), total);
      }
    }
  }
}
