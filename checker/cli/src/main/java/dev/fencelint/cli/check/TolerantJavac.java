package dev.fencelint.cli.check;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.ir.Span;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One javac task that has parsed its files, and that no error in them stops. */
final class TolerantJavac implements AutoCloseable {
  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager fileManager;
  private final JavaFileManager view;
  private final List<String> options;
  private final List<SourceFile> files;
  private final List<CompilationUnitTree> parsed = new ArrayList<>();
  private final Map<URI, CompilationUnitTree> units = new LinkedHashMap<>();
  private final Map<URI, Results.BrokenFile> syntaxErrors = new LinkedHashMap<>();
  private final List<Results.BrokenFile> crashes = new ArrayList<>();
  private final Disguises disguises = new Disguises();
  private JavacTask task;
  private boolean parsing = true;

  @FunctionalInterface
  private interface Step {
    JavacTask take(List<SourceFile> files) throws IOException;
  }

  TolerantJavac(
      Collection<SourceFile> files,
      Optional<String> jdkModule,
      List<Path> classPath,
      SourcePath sourcePath,
      OptionalInt release)
      throws IOException {
    // The JDK's own sources need modules.
    this.options = options(jdkModule.isPresent() ? OptionalInt.empty() : release);
    this.files = new ArrayList<>(files);
    fileManager = javac.getStandardFileManager(unused -> {}, Locale.ROOT, null);
    fileManager.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
    fileManager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    // Even under -proc:none, javac would load and start the plugins that it finds on the class
    // path.
    fileManager.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    JavaFileManager modules = fileManager;
    if (jdkModule.isPresent()) {
      modules = JdkModules.patching(jdkModule.get(), fileManager);
      options.add("--add-reads=" + jdkModule.get() + "=ALL-UNNAMED");
    } else if (classPath.isEmpty() && sourcePath == SourcePath.EMPTY) {
      modules = new NamedModules(fileManager, files);
    }
    view = sourcePath.over(modules);
    task = survive(this::parse);
    parsing = false;
  }

  /**
   * Takes the files through a step, and empties each one that makes javac crash, which is not
   * written for code so broken.
   */
  private JavacTask survive(Step step) throws IOException {
    while (true) {
      try {
        return step.take(files);
      } catch (RuntimeException | AssertionError crash) {
        blame(step, crash);
      }
    }
  }

  /** Finds the shortest start of the list that crashes, and so a file that the crash needs. */
  private void blame(Step step, Throwable crash) throws IOException {
    int sound = 0;
    int crashing = files.size();
    while (crashing - sound > 1) {
      int middle = (sound + crashing) / 2;
      try {
        step.take(files.subList(0, middle));
        sound = middle;
      } catch (RuntimeException | AssertionError again) {
        crashing = middle;
      }
    }
    SourceFile culprit = files.get(sound);
    if (culprit.text().isEmpty()) {
      throw new IllegalStateException("javac fails whatever the sources", crash);
    }
    files.set(sound, new SourceFile(culprit.path(), ""));
    String reason = crash.toString().lines().findFirst().orElseThrow();
    crashes.add(
        new Results.BrokenFile(
            new Span(culprit.toUri(), 0, 0, 1), "not analysed, because javac failed: " + reason));
  }

  private JavacTask parse(List<SourceFile> some) throws IOException {
    List<JavaFileObject> sources = some.stream().map(disguises::of).toList();
    units.clear();
    parsed.clear();
    JavacTask fresh =
        (JavacTask) javac.getTask(Writer.nullWriter(), view, this::record, options, null, sources);
    // Hears of the source path's files too.
    fresh.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.PARSE) {
              parsed.add(event.getCompilationUnit());
            }
          }
        });
    fresh.parse().forEach(unit -> units.put(unit.getSourceFile().toUri(), unit));
    return fresh;
  }

  private static List<String> options(OptionalInt release) {
    int newest = Runtime.version().feature();
    List<String> options =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-nowarn",
                "-XDshould-stop.ifError=FLOW",
                // Without it, the syntax errors of one file could hide those of the next.
                "-Xmaxerrs",
                String.valueOf(Integer.MAX_VALUE),
                // Not --release, which hides Unsafe.
                "-source",
                String.valueOf(release.orElse(newest))));
    if (release.orElse(newest) == newest) {
      options.add("--enable-preview");
    }
    // Some libraries use the JDK's internal Unsafe and annotations.
    Module base = Object.class.getModule();
    base.getPackages().stream()
        .filter(name -> !base.isExported(name))
        .forEach(name -> options.add("--add-exports=java.base/" + name + "=ALL-UNNAMED"));
    return options;
  }

  // Later errors are mostly missing dependencies, which the engine works around.
  private void record(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (parsing
        && diagnostic.getKind() == Diagnostic.Kind.ERROR
        && diagnostic.getSource() != null) {
      URI file = diagnostic.getSource().toUri();
      int offset = (int) Math.max(0, diagnostic.getPosition());
      Span at = new Span(file, offset, offset, (int) Math.max(1, diagnostic.getLineNumber()));
      String reason = diagnostic.getMessage(Locale.ROOT).lines().findFirst().orElse("");
      String message =
          "syntax error (%s), so the file is analysed only as far as it parses; for syntax newer than Java %s, %s"
              .formatted(
                  reason,
                  options.get(options.indexOf("-source") + 1),
                  options.contains("--enable-preview")
                      ? "set JAVA_HOME to a newer JDK"
                      : "give a later release");
      syntaxErrors.putIfAbsent(file, new Results.BrokenFile(at, message));
    }
  }

  CompilationUnitTree unit(SourceFile file) {
    return Objects.requireNonNull(units.get(file.toUri()));
  }

  /** The trees of the files that it was given. */
  Collection<CompilationUnitTree> units() {
    return units.values();
  }

  SourcePositions positions() {
    return Trees.instance(task).getSourcePositions();
  }

  /** The first syntax error of each file that has one. */
  Collection<Results.BrokenFile> syntaxErrors() {
    return syntaxErrors.values();
  }

  /**
   * Declares the files' classes and members, and leaves method bodies to be attributed later. Trees
   * that were asked for before this may have been replaced.
   */
  JavacTask enter() throws IOException {
    Step parseAndEnter = some -> enter(parse(some));
    try {
      enter(task);
    } catch (RuntimeException | AssertionError crash) {
      blame(parseAndEnter, crash);
      task = survive(parseAndEnter);
    }
    List<SourceFile> standIns = StandIns.missingFrom(task, List.copyOf(parsed));
    disguises.findNames(task, units.values());
    if (!standIns.isEmpty() || disguises.hasNames()) {
      files.addAll(standIns);
      task = survive(parseAndEnter);
    }
    return task;
  }

  private static JavacTask enter(JavacTask task) {
    // JavacTask has no public enter(), but looking up a type does just that.
    task.getElements().getTypeElement(Object.class.getName());
    return task;
  }

  /** The files that have been left out so far, because javac crashed on them. */
  List<Results.BrokenFile> crashes() {
    return crashes;
  }

  @Override
  public void close() throws IOException {
    fileManager.close();
  }
}
