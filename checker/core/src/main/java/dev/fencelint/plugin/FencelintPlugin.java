package dev.fencelint.plugin;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.util.List;

/** The javac plugin, {@code -Xplugin:Fencelint}. */
public final class FencelintPlugin implements Plugin {
  @Override
  public String getName() {
    return "Fencelint";
  }

  @Override
  public void init(JavacTask task, String... arguments) {
    Compilation compilation = new Compilation(task, "--", List.of(arguments));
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
}
