package dev.fencelint.framework;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.processing.JavacProcessingEnvironment;
import java.util.LinkedHashSet;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;

/** The source files of a compilation, which javac had parsed before any checker could listen. */
final class EnteredFiles {
  private EnteredFiles() {}

  static Set<CompilationUnitTree> of(ProcessingEnvironment environment) {
    Set<CompilationUnitTree> files = new LinkedHashSet<>();
    Enter.instance(((JavacProcessingEnvironment) environment).getContext())
        .getEnvs()
        .forEach(scope -> files.add(scope.toplevel));
    return files;
  }
}
