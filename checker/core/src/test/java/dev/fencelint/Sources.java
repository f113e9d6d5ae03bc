package dev.fencelint;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fencelint.analysis.Analysis;
import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.analysis.Thoroughness;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.lower.JavacProgram;
import dev.fencelint.syntax.NameIndex;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The Java files of a folder, entered in one javac task and ready to be analysed. */
public final class Sources implements AutoCloseable {
  public final JavacTask task;
  public final List<CompilationUnitTree> trees = new ArrayList<>();
  public final NameIndex names;
  public final JavacProgram program;
  private final StandardJavaFileManager files;

  public Sources(Path root) throws IOException {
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
    task.parse().forEach(trees::add);
    task.getElements().getTypeElement(Object.class.getName());
    names = new NameIndex(task.getElements(), trees);
    program = new JavacProgram(task, names, type -> Optional.empty(), Set.of());
  }

  /**
   * The facts about a class {@code Sample} with the given members, which may use the JDK's
   * concurrent classes.
   */
  public static FileAnalysis ofClass(Path folder, String members) throws IOException {
    Files.writeString(
        folder.resolve("Sample.java"),
        """
        import java.lang.invoke.*;
        import java.util.*;
        import java.util.concurrent.*;
        import java.util.concurrent.atomic.*;
        import java.util.concurrent.locks.*;
        public class Sample { %s }
        """
            .formatted(members));
    try (Sources sources = new Sources(folder)) {
      return new Analysis(sources.program, Thoroughness.FULL)
          .of(sources.program.lower(sources.trees.get(0)));
    }
  }

  /** Every entry point of the test cases. */
  public static List<MethodFacts> methodsOfCases() throws IOException {
    List<MethodFacts> methods = new ArrayList<>();
    try (Sources sources = new Sources(Path.of("../../test-data/cases"))) {
      Analysis analysis = new Analysis(sources.program, Thoroughness.FULL);
      for (CompilationUnitTree file : sources.trees) {
        methods.addAll(analysis.of(sources.program.lower(file)).file().methods());
      }
    }
    return methods;
  }

  /** The accesses that a method's graph makes to a field, in order. */
  public static List<Site> sites(FileAnalysis file, String method, String field) {
    return file.file().methods().stream()
        .filter(each -> each.method().name().equals(method))
        .flatMap(MethodFacts::sites)
        .filter(
            site -> site.variable().field().filter(named -> named.name().equals(field)).isPresent())
        .toList();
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
