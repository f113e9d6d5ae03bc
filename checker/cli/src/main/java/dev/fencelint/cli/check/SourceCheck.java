package dev.fencelint.cli.check;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;
import dev.fencelint.plugin.FileChecker;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One run of the checker over a set of files. */
public final class SourceCheck {
  private final Options options;
  private final List<Path> classPath;
  private final JdkModules jdkModules = new JdkModules();
  private final Map<SourceFile, FileReport> reports = new TreeMap<>(comparing(SourceFile::path));
  private final List<Results.BrokenFile> broken = new ArrayList<>();

  public SourceCheck(Options options, List<Path> classPath) {
    this.options = options;
    this.classPath = List.copyOf(classPath);
  }

  /** Checks each file once. */
  public Results run(List<SourceFile> files) throws IOException {
    for (Batches.Batch batch : checkTogetherOrSplit(files)) {
      try (TolerantJavac javac = new TolerantJavac(batch.visible(), batch.jdkModule(), classPath)) {
        check(javac, batch.checked());
      }
    }
    return new Results(
        files.stream().collect(toMap(SourceFile::toUri, file -> file)),
        reports.values().stream().flatMap(report -> report.findings().stream()).toList(),
        reports.values().stream().flatMap(report -> report.skipped().stream()).toList(),
        broken.stream().sorted(comparing(file -> file.at().file())).toList());
  }

  /** Returns the batches that remain. Most trees need only one task, and are parsed only once. */
  private List<Batches.Batch> checkTogetherOrSplit(List<SourceFile> files) throws IOException {
    try (TolerantJavac javac = new TolerantJavac(files, Optional.empty(), classPath)) {
      broken.addAll(javac.syntaxErrors());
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
      for (SourceFile file : files) {
        Span top = new Span(file.toUri(), 0, 0, 1);
        broken.add(new Results.BrokenFile(top, "not analysed, because javac failed: " + crash));
      }
      return;
    }
    files.forEach(file -> reports.put(file, checker.check(javac.unit(file))));
  }
}
