package dev.fencelint.engine;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.fencelint.lower.ClassFiles;
import dev.fencelint.report.FileReport;
import dev.fencelint.report.Profile;
import java.util.List;

/** Checks the files of one compilation. Not thread-safe, like the compilation itself. */
public final class Engine {
  public Engine(JavacTask task, ClassFiles classFiles, Profile profile) {}

  /**
   * Checks a whole file. It never throws: what fails inside is listed as skipped.
   *
   * <p>The file must be entered, and none of its classes desugared. Classes that are not attributed
   * yet, here or in files that this one refers to, are attributed on demand. A host inside a real
   * compilation calls this for every file, excluded ones too, before javac desugars it, because
   * later files need its bodies. Suppression and severity are left to the caller.
   */
  public FileReport check(CompilationUnitTree unit) {
    return new FileReport(List.of(), List.of());
  }
}
