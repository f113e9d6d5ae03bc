package dev.fencelint.analysis;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fencelint.lower.JavacProgram;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The Java files of a folder, entered in one javac task and ready to be lowered. */
final class Sources implements AutoCloseable {
  final JavacTask task;
  final Iterable<? extends CompilationUnitTree> trees;
  final JavacProgram program;
  private final StandardJavaFileManager files;

  Sources(Path root) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    task =
        (JavacTask)
            javac.getTask(
                null,
                files,
                missingAnnotation -> {},
                List.of("-proc:none", "-XDshould-stop.ifError=FLOW"),
                null,
                files.getJavaFileObjectsFromPaths(javaFiles(root)));
    trees = task.parse();
    task.getElements().getTypeElement(Object.class.getName());
    program = new JavacProgram(task, type -> Optional.empty());
  }

  private static List<Path> javaFiles(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      return tree.filter(
              path -> path.toString().endsWith(".java") && !path.endsWith("module-info.java"))
          .sorted()
          .toList();
    }
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
