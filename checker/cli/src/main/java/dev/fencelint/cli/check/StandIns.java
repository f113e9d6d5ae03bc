package dev.fencelint.cli.check;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.lower.JavacProgram;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.lang.model.SourceVersion;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Empty declarations for the interfaces that classes implement and that cannot be found.
 *
 * <p>javac 17 crashes on a cast between two such classes. Other missing types are left missing,
 * since javac then lets them fit any parameter, and calls that take them still resolve.
 */
final class StandIns {
  private final JavacTask task;
  private final Map<String, Declaration> topLevel = new TreeMap<>();

  /** An interface, or a class that only encloses some. */
  private static final class Declaration {
    private final Map<String, Declaration> members = new TreeMap<>();
    private int typeParameters = -1;

    String text(String name) {
      String parameters =
          typeParameters <= 0
              ? ""
              : IntStream.range(0, typeParameters)
                  .mapToObj(index -> "$T" + index)
                  .collect(joining(", ", "<", ">"));
      return "@%s public %s %s%s { %s }"
          .formatted(
              JavacProgram.STAND_IN,
              typeParameters < 0 ? "class" : "interface",
              name,
              parameters,
              members.entrySet().stream()
                  .map(member -> "static " + member.getValue().text(member.getKey()))
                  .collect(joining(" ")));
    }
  }

  private StandIns(JavacTask task) {
    this.task = task;
  }

  /** What the files of an entered task lack. */
  static List<SourceFile> missingFrom(JavacTask task, Collection<CompilationUnitTree> units) {
    StandIns standIns = new StandIns(task);
    for (CompilationUnitTree unit : units) {
      standIns.scan(new TreePath(unit), unit.getTypeDecls());
    }
    List<SourceFile> files = new ArrayList<>();
    standIns.topLevel.forEach(
        (name, declaration) -> {
          int dot = name.lastIndexOf('.');
          String header = dot < 0 ? "" : "package " + name.substring(0, dot) + "; ";
          files.add(
              new SourceFile(
                  Path.of("stand-in-" + files.size() + ".java"),
                  header + declaration.text(name.substring(dot + 1))));
        });
    return files;
  }

  private void scan(TreePath parent, List<? extends Tree> members) {
    for (Tree member : members) {
      if (member instanceof ClassTree type) {
        TreePath path = new TreePath(parent, type);
        type.getImplementsClause().forEach(clause -> addIfMissing(path, clause, 0));
        scan(path, type.getMembers());
      }
    }
  }

  private void addIfMissing(TreePath type, Tree clause, int typeArguments) {
    if (clause instanceof ParameterizedTypeTree generic) {
      addIfMissing(type, generic.getType(), generic.getTypeArguments().size());
    } else if (clause instanceof AnnotatedTypeTree annotated) {
      addIfMissing(type, annotated.getUnderlyingType(), typeArguments);
    } else {
      TypeMirror found = Trees.instance(task).getTypeMirror(new TreePath(type, clause));
      String written = clause.toString();
      if (found != null && found.getKind() == TypeKind.ERROR && SourceVersion.isName(written)) {
        add(qualify(written, type.getCompilationUnit()), typeArguments);
      }
    }
  }

  /** As is the custom, a package's name starts in lower case and a class's does not. */
  private void add(String qualified, int typeParameters) {
    String[] parts = qualified.split("\\.", -1);
    int first = 0;
    while (first < parts.length - 1 && isPackageLike(parts[first])) {
      first++;
    }
    String outermost = String.join(".", List.of(parts).subList(0, first + 1));
    if (task.getElements().getTypeElement(outermost) != null) {
      return;
    }
    Declaration declaration = topLevel.computeIfAbsent(outermost, unused -> new Declaration());
    for (int i = first + 1; i < parts.length; i++) {
      declaration = declaration.members.computeIfAbsent(parts[i], unused -> new Declaration());
    }
    declaration.typeParameters = Math.max(declaration.typeParameters, typeParameters);
  }

  /** A name that no import spells out is put in the file's own package, where javac finds it. */
  private static String qualify(String written, CompilationUnitTree unit) {
    int dot = written.indexOf('.');
    String head = dot < 0 ? written : written.substring(0, dot);
    for (ImportTree declaration : unit.getImports()) {
      String imported = declaration.getQualifiedIdentifier().toString();
      if (imported.endsWith("." + head)) {
        return imported + written.substring(head.length());
      }
    }
    String home = Objects.toString(unit.getPackageName(), "");
    return home.isEmpty() || (dot >= 0 && isPackageLike(head)) ? written : home + "." + written;
  }

  private static boolean isPackageLike(String name) {
    return Character.isLowerCase(name.codePointAt(0));
  }
}
