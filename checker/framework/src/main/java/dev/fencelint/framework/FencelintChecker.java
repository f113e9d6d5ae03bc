package dev.fencelint.framework;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import dev.fencelint.plugin.Compilation;
import dev.fencelint.report.OptionParser;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.checkerframework.framework.source.SourceChecker;
import org.checkerframework.framework.source.SourceVisitor;

/** The processor to name in {@code -processor}. Its options start with {@code -Afencelint.}. */
public final class FencelintChecker extends SourceChecker {
  private static final String KEY_PREFIX = "fencelint.";

  @Override
  public void initChecker() {
    super.initChecker();
    // In 4.4.0 SourceChecker uses this cache without creating it.
    getTreePathCacher();
  }

  @Override
  public Set<String> getSupportedOptions() {
    Set<String> keys = new HashSet<>(super.getSupportedOptions());
    OptionParser.KEYS.forEach(key -> keys.add(KEY_PREFIX + key));
    return keys;
  }

  @Override
  protected SourceVisitor<?, ?> createSourceVisitor() {
    Compilation compilation =
        new Compilation(
            JavacTask.instance(processingEnv),
            () -> EnteredFiles.of(processingEnv),
            "-A" + KEY_PREFIX,
            arguments());
    return new SourceVisitor<Void, Void>(this) {
      @Override
      public void visit(TreePath topLevelClass) {
        compilation.report(topLevelClass.getCompilationUnit());
      }
    };
  }

  private List<String> arguments() {
    return processingEnv.getOptions().entrySet().stream()
        .filter(option -> option.getKey().startsWith(KEY_PREFIX))
        .map(
            option ->
                "-A" + option.getKey() + (option.getValue() == null ? "" : "=" + option.getValue()))
        .toList();
  }
}
