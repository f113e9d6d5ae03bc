package dev.fencelint.plugin;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.util.ArrayList;
import java.util.List;

/** The javac plugin, {@code -Xplugin:Fencelint}. */
public final class FencelintPlugin implements Plugin {
  @Override
  public String getName() {
    return "Fencelint";
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    Compilation compilation = new Compilation(task, "--", rejoin(arguments));
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            // The whole file goes at its first class, which javac may desugar before the second.
            if (event.getKind() == TaskEvent.Kind.ANALYZE) {
              compilation.report(event.getCompilationUnit());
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
