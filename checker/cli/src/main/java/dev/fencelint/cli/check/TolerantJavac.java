package dev.fencelint.cli.check;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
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
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One javac task that has parsed its files, and that no error in them stops. */
final class TolerantJavac implements AutoCloseable {
  private final StandardJavaFileManager fileManager;
  private final JavacTask task;
  private final Map<URI, CompilationUnitTree> units = new LinkedHashMap<>();
  private final Map<URI, Results.BrokenFile> syntaxErrors = new LinkedHashMap<>();
  private boolean parsing = true;

  TolerantJavac(
      Collection<SourceFile> files,
      Optional<String> jdkModule,
      List<Path> classPath,
      SourcePath sourcePath)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    fileManager = javac.getStandardFileManager(unused -> {}, Locale.ROOT, null);
    fileManager.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
    fileManager.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    // Even under -proc:none, javac would load and start the plugins that it finds on the class
    // path.
    fileManager.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    List<String> options = options();
    JavaFileManager view = fileManager;
    if (jdkModule.isPresent()) {
      view = JdkModules.patching(jdkModule.get(), fileManager);
      options.add("--add-reads=" + jdkModule.get() + "=ALL-UNNAMED");
    }
    view = sourcePath.over(view);
    task = (JavacTask) javac.getTask(Writer.nullWriter(), view, this::record, options, null, files);
    task.parse().forEach(unit -> units.put(unit.getSourceFile().toUri(), unit));
    parsing = false;
  }

  private static List<String> options() {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-nowarn",
                "-XDshould-stop.ifError=FLOW",
                // Without it, the syntax errors of one file could hide those of the next.
                "-Xmaxerrs",
                String.valueOf(Integer.MAX_VALUE),
                "--enable-preview",
                "-source",
                String.valueOf(Runtime.version().feature())));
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
          "syntax error (%s), so the file is analysed only as far as it parses; for syntax newer than Java %s, set JAVA_HOME to a newer JDK"
              .formatted(reason, Runtime.version().feature());
      syntaxErrors.putIfAbsent(file, new Results.BrokenFile(at, message));
    }
  }

  CompilationUnitTree unit(SourceFile file) {
    return Objects.requireNonNull(units.get(file.toUri()));
  }

  SourcePositions positions() {
    return Trees.instance(task).getSourcePositions();
  }

  /** The first syntax error of each file that has one. */
  Collection<Results.BrokenFile> syntaxErrors() {
    return syntaxErrors.values();
  }

  /** Declares the files' classes and members, and leaves method bodies to be attributed later. */
  JavacTask enter() {
    // JavacTask has no public enter(), but looking up a type does just that.
    task.getElements().getTypeElement(Object.class.getName());
    return task;
  }

  @Override
  public void close() throws IOException {
    fileManager.close();
  }
}
