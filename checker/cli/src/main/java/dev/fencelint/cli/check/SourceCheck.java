package dev.fencelint.cli.check;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;
import dev.fencelint.plugin.FileChecker;
import dev.fencelint.report.Options;
import dev.fencelint.report.Review;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One run of the checker over a set of files. */
public final class SourceCheck {
  /** The stack for a run: javac and the engine recurse, and generated code nests thousands deep. */
  public static final long STACK_BYTES = 512L << 20;

  private static final long CHARS_PARSED_AT_ONCE = 8_000_000;

  private final Configuration configuration;
  private final List<Path> classPath;
  private final SourcePath sourcePath;
  private final JdkModules jdkModules = new JdkModules();
  private final Listener listener;
  private final Set<URI> excluded = new HashSet<>();
  private final Map<SourceFile, Review> reviews = new TreeMap<>(comparing(SourceFile::path));
  private final Map<URI, Results.BrokenFile> broken = new ConcurrentSkipListMap<>();
  private final Set<String> notes = new ConcurrentSkipListSet<>();
  private OptionalInt release = OptionalInt.empty();
  private int total;

  /** Hears of each file that has been checked, from one thread at a time. */
  @FunctionalInterface
  public interface Listener {
    void checked(int count, int total);

    /** Asked just before each file's turn. One that is passed over is there to be referred to. */
    default boolean wants(SourceFile file) {
      return true;
    }

    /** Hears what a file gave, while the engine can still be asked about it. */
    default void reviewed(SourceFile file, Review review, Supplier<Optional<FileAnalysis>> facts) {}
  }

  public SourceCheck(Options options, List<Path> classPath, Listener listener) {
    this(file -> options, classPath, listener);
  }

  public SourceCheck(Configuration configuration, List<Path> classPath, Listener listener) {
    this(configuration, classPath, SourcePath.EMPTY, listener);
  }

  public SourceCheck(
      Configuration configuration, List<Path> classPath, SourcePath sourcePath, Listener listener) {
    this.sourcePath = sourcePath;
    this.configuration = configuration;
    this.classPath = List.copyOf(classPath);
    this.listener = listener;
  }

  /** Sets the Java release of the sources, if it is known, and returns this check. */
  public SourceCheck forRelease(OptionalInt release) {
    this.release = release;
    return this;
  }

  /** Checks each file once. The excluded ones are only there for the others to refer to. */
  public Results run(List<SourceFile> files) throws IOException {
    return run(files, new Workers(1));
  }

  /** As {@link #run}, with the same results, on the given number of threads or a fitting one. */
  public Results runInParallel(List<SourceFile> files, OptionalInt threads) throws IOException {
    return run(
        files, threads.isPresent() ? new Workers(threads.getAsInt()) : Workers.repaidBy(files));
  }

  private Results run(List<SourceFile> files, Workers workers) throws IOException {
    for (SourceFile file : files) {
      if (configuration.of(file).exclusions().cover(file.path())) {
        excluded.add(file.toUri());
      }
      file.damage().ifPresent(damage -> markBroken(file, damage.line(), damage.reason()));
    }
    total = files.size() - excluded.size();
    List<Batches.Batch> batches =
        Workers.chars(files) < CHARS_PARSED_AT_ONCE
            ? checkTogetherOrSplit(files, workers)
            : split(files, workers);
    check(batches.stream().map(this::taskFor).toList(), workers);
    return results(files);
  }

  private Results results(List<SourceFile> files) {
    broken.keySet().removeAll(excluded);
    Map<URI, Review> inOrder = new LinkedHashMap<>();
    reviews.forEach((file, review) -> inOrder.put(file.toUri(), review));
    return new Results(
        files.stream().collect(toMap(SourceFile::toUri, file -> file)),
        configuration,
        excluded,
        inOrder,
        List.copyOf(broken.values()),
        List.copyOf(notes));
  }

  /** Keeps a file's first reason, since that is the cause of any other. */
  private void markBroken(SourceFile file, int line, String reason) {
    broken.putIfAbsent(
        file.toUri(), new Results.BrokenFile(new Span(file.toUri(), 0, 0, line), reason));
  }

  /** Returns the batches that remain. Most trees need only one task, and are parsed only once. */
  private List<Batches.Batch> checkTogetherOrSplit(List<SourceFile> files, Workers workers)
      throws IOException {
    try (TolerantJavac javac =
        new TolerantJavac(files, Optional.empty(), classPath, sourcePath, release)) {
      List<Batches.Batch> batches = Batches.of(survey(javac, files));
      if (batches.size() > 1 || batches.get(0).jdkModule().isPresent()) {
        return batches;
      }
      check(List.of(new BatchTask(batches.get(0), configuration, () -> javac)), workers);
      return List.of();
    }
  }

  /** Parses the files a part at a time, so that the trees of all are never in the heap at once. */
  private List<Batches.Batch> split(List<SourceFile> files, Workers workers) throws IOException {
    long parts = workers.count() * (1 + Workers.chars(files) / CHARS_PARSED_AT_ONCE);
    int step = (int) ((files.size() + parts - 1) / parts);
    AtomicInteger next = new AtomicInteger();
    Map<Integer, List<Batches.Declarations>> surveyed = new ConcurrentSkipListMap<>();
    workers.run(
        () -> {
          for (int from = next.getAndAdd(step); from < files.size(); from = next.getAndAdd(step)) {
            List<SourceFile> part = files.subList(from, Math.min(files.size(), from + step));
            try (TolerantJavac javac =
                new TolerantJavac(part, Optional.empty(), List.of(), SourcePath.EMPTY, release)) {
              surveyed.put(from, survey(javac, part));
            }
          }
        });
    return Batches.of(surveyed.values().stream().flatMap(List::stream).toList());
  }

  private List<Batches.Declarations> survey(TolerantJavac javac, List<SourceFile> files) {
    javac.syntaxErrors().forEach(error -> broken.putIfAbsent(error.at().file(), error));
    return files.stream().map(file -> declarations(file, javac.unit(file))).toList();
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

  private BatchTask taskFor(Batches.Batch batch) {
    return new BatchTask(
        batch,
        configuration,
        () ->
            new TolerantJavac(batch.visible(), batch.jdkModule(), classPath, sourcePath, release));
  }

  private void check(List<BatchTask> tasks, Workers workers) throws IOException {
    Schedule schedule = new Schedule(tasks, Runtime.getRuntime().maxMemory());
    workers.run(
        () -> {
          for (var next = schedule.nextShare(); next.isPresent(); next = schedule.nextShare()) {
            try (Schedule.Share share = next.get()) {
              check(share);
            }
          }
        });
  }

  private void check(Schedule.Share share) throws IOException {
    Stream<SourceFile> files =
        Stream.generate(share::next).takeWhile(Optional::isPresent).map(Optional::get);
    FileChecker fresh = share.task().newChecker();
    FileChecker checker = release.isPresent() ? fresh.inBuild() : fresh;
    // A crash says more than the syntax error behind it: nothing of the file is analysed.
    share.task().crashes().forEach(crash -> broken.put(crash.at().file(), crash));
    Map<Options, FileChecker> checkers = new HashMap<>();
    files
        .filter(this::isWanted)
        .forEach(
            file -> {
              CompilationUnitTree unit = share.task().unit(file);
              FileChecker own =
                  checkers.computeIfAbsent(configuration.of(file), checker::withOptions);
              record(file, own.review(unit), () -> own.engine().analyse(unit));
            });
    notes.addAll(checker.notes());
  }

  private synchronized boolean isWanted(SourceFile file) {
    return !excluded.contains(file.toUri()) && listener.wants(file);
  }

  private synchronized void record(
      SourceFile file, Review review, Supplier<Optional<FileAnalysis>> facts) {
    reviews.put(file, review);
    listener.reviewed(file, review, facts);
    listener.checked(reviews.size(), total);
  }
}
