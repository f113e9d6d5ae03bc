package dev.fencelint.plugin;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The javac plugin, {@code -Xplugin:Fencelint}. */
public final class FencelintPlugin implements Plugin {
  @Override
  public String getName() {
    return "Fencelint";
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    // A round of annotation processing may parse a file again.
    Map<URI, CompilationUnitTree> parsed = new HashMap<>();
    Compilation compilation = new Compilation(task, parsed::values, "--", rejoin(arguments));
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            // The whole file goes at its first class, which javac may desugar before the second.
            if (event.getKind() == TaskEvent.Kind.ANALYZE) {
              compilation.report(event.getCompilationUnit());
            } else if (event.getKind() == TaskEvent.Kind.PARSE) {
              parsed.put(event.getSourceFile().toUri(), event.getCompilationUnit());
            }
          }
        });
  }

  /** javac cuts the plugin's arguments at every space, also inside a path. */
  private static List<String> rejoin(String[] words) {
    List<String> arguments = new ArrayList<>();
    for (String word : words) {
      int last = arguments.size() - 1;
      if (last >= 0 && arguments.get(last).contains("=") && !word.startsWith("--")) {
        arguments.set(last, arguments.get(last) + " " + word);
      } else {
        arguments.add(word);
      }
    }
    return arguments;
  }
}
