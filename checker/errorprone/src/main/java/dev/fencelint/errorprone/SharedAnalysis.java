package dev.fencelint.errorprone;

import com.google.errorprone.VisitorState;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.util.Context;
import dev.fencelint.plugin.Compilation;
import dev.fencelint.plugin.Warning;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one analysis of a compilation, from which each check takes its own rule's findings. */
final class SharedAnalysis {
  private static final String FLAG = "-XepOpt:";
  private static final String OPTION_PREFIX = FLAG + "Fencelint:";

  private final Compilation compilation;
  private @Nullable CompilationUnitTree current;
  private List<Warning> warnings = List.of();

  private SharedAnalysis(Compilation compilation) {
    this.compilation = compilation;
  }

  // Kept in javac's own context: VisitorState.memoize and Error Prone's context last for one file,
  // and the engine must remember earlier files.
  static SharedAnalysis of(VisitorState state) {
    BasicJavacTask task = (BasicJavacTask) state.context.get(JavacTask.class);
    Context context = task.getContext();
    SharedAnalysis analysis = context.get(SharedAnalysis.class);
    if (analysis == null) {
      analysis =
          new SharedAnalysis(
              new Compilation(task, () -> enteredFiles(state), OPTION_PREFIX, arguments(state)));
      context.put(SharedAnalysis.class, analysis);
    }
    return analysis;
  }

  private static List<String> arguments(VisitorState state) {
    return state.errorProneOptions().getFlags().getFlagsMap().entrySet().stream()
        .map(flag -> FLAG + flag.getKey() + "=" + flag.getValue())
        .filter(argument -> argument.startsWith(OPTION_PREFIX))
        .toList();
  }

  /** Error Prone runs every check on one file before it moves to the next. */
  List<Warning> warningsIn(CompilationUnitTree unit) {
    if (!unit.equals(current)) {
      current = unit;
      warnings = compilation.check(unit);
    }
    return warnings;
  }

  /** Error Prone starts its checks after javac has parsed, too late to listen. */
  private static Set<CompilationUnitTree> enteredFiles(VisitorState state) {
    Set<CompilationUnitTree> files = new LinkedHashSet<>();
    Enter.instance(state.context).getEnvs().forEach(scope -> files.add(scope.toplevel));
    return files;
  }
}
