package dev.fencelint.tests.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Attributes programs once, and then gives any number of rewritten copies. */
public final class Rewriter implements AutoCloseable {
  private final StandardJavaFileManager fileManager;
  private final JavacTask task;
  private final Accessors accessors = new Accessors();
  private final Map<Path, List<CompilationUnitTree>> programs = new TreeMap<>();

  /** The files of one folder are one program. */
  public Rewriter(List<Path> files) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    fileManager = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
    task =
        (JavacTask)
            javac.getTask(
                null,
                fileManager,
                unused -> {},
                List.of("-proc:none"),
                null,
                fileManager.getJavaFileObjectsFromPaths(files));
    for (CompilationUnitTree unit : task.parse()) {
      programs.computeIfAbsent(path(unit).getParent(), folder -> new ArrayList<>()).add(unit);
    }
    task.analyze();
  }

  /** The new text of each file. It depends on the seed and on the file's own program alone. */
  public Map<Path, Text> rewrite(Rewrite rewrite, long seed) throws IOException {
    Map<Path, Text> texts = new LinkedHashMap<>();
    for (Map.Entry<Path, List<CompilationUnitTree>> program : programs.entrySet()) {
      Random random = new Random(31 * seed + program.getKey().getFileName().toString().hashCode());
      Map<Path, Draft> drafts = new LinkedHashMap<>();
      for (CompilationUnitTree unit : program.getValue()) {
        drafts.put(path(unit), new Draft(unit, Trees.instance(task), random));
      }
      Names names = new Names(task, List.copyOf(drafts.values()), random);
      drafts.forEach(
          (file, draft) -> {
            draft.paths().forEach(path -> edit(draft, path, rewrite));
            Text text = draft.text().separated();
            texts.put(file, rewrite == Rewrite.RENAME ? names.rename(text) : text);
          });
    }
    return texts;
  }

  private void edit(Draft draft, TreePath path, Rewrite rewrite) {
    switch (rewrite) {
      case REFORMAT -> Edits.reformat(draft, path);
      case EXTRACT_ACCESSORS -> accessors.extract(draft, path);
      case ADD_LOCALS -> Edits.addLocal(draft, path);
      case INVERT_IFS -> Edits.invertIf(draft, path);
      case REORDER_MEMBERS -> Edits.reorderMembers(draft, path);
      case RENAME -> {}
    }
  }

  private static Path path(CompilationUnitTree unit) {
    return Path.of(unit.getSourceFile().toUri());
  }

  @Override
  public void close() throws IOException {
    fileManager.close();
  }
}
