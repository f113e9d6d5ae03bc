package dev.fencelint.engine;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fencelint.lower.JavacProgram;
import dev.fencelint.syntax.ClassFiles;
import dev.fencelint.syntax.FileGate;
import dev.fencelint.syntax.NameIndex;
import java.net.URI;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the engines of one javac task share. Nothing is lowered, or loaded for lowering, until a
 * file needs it.
 */
final class CompilationSources {
  private final JavacTask task;
  private final ClassFiles classFiles;
  private final NameIndex names;
  private final Set<URI> desugared = new HashSet<>();
  private @Nullable FileGate gate;
  private @Nullable JavacProgram program;

  CompilationSources(
      JavacTask task, Collection<? extends CompilationUnitTree> trees, ClassFiles classFiles) {
    this.task = task;
    this.classFiles = classFiles;
    this.names = new NameIndex(task.getElements(), trees);
  }

  boolean mayHaveFindings(CompilationUnitTree tree) {
    return gate().admits(tree);
  }

  JavacProgram program() {
    synchronized (task) {
      if (program == null) {
        program = new JavacProgram(task, names, classFiles, desugared);
      }
      return program;
    }
  }

  void letGo(CompilationUnitTree tree) {
    desugared.add(tree.getSourceFile().toUri());
  }

  private FileGate gate() {
    synchronized (task) {
      if (gate == null) {
        gate = new FileGate(names, task.getElements(), classFiles);
      }
      return gate;
    }
  }
}
