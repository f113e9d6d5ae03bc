package dev.fencelint.cli.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.fencelint.cli.source.SourceFile;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * Shows javac's parser other text of the same length, where a missing class would make javac lose
 * code.
 *
 * <ul>
 *   <li>It never attributes the lambdas and classes in the arguments of a missing superclass's
 *       constructor. It does in those of an unknown method, so {@code super} gets another name.
 *   <li>javac 17 crashes on an annotated type argument of an unknown method, so such annotations
 *       are blanked.
 *   <li>A supertype that is inherited from a missing class can seem to be the heir itself, which it
 *       then drops. Such a supertype gets another name too.
 * </ul>
 */
final class Disguises {
  private static final String SUPER = "super";
  private static final Pattern ANNOTATED_TYPE_ARGUMENTS =
      Pattern.compile("\\.<[^;{}()@\"]{0,200}+@[^;{}()\"]{0,200}>(?=\\s*+\\w++\\s*+\\()");
  private static final Pattern ANNOTATION = Pattern.compile("@[\\w.]++");

  private final Map<URI, List<Integer>> offsets = new HashMap<>();

  /** Looks through the files of an entered task. */
  void findNames(JavacTask task, Collection<CompilationUnitTree> units) {
    Trees trees = Trees.instance(task);
    SourcePositions positions = trees.getSourcePositions();
    for (CompilationUnitTree unit : units) {
      new TreePathScanner<@Nullable Void, Boolean>() {
        @Override
        public @Nullable Void visitClass(ClassTree type, Boolean outerIsBlind) {
          if (isCyclic(trees, getCurrentPath(), type)) {
            supertypes(type).forEach(each -> rename(unit, positions.getStartPosition(unit, each)));
          }
          return super.visitClass(type, mayLackSuperclass(trees, getCurrentPath(), type));
        }

        @Override
        public @Nullable Void visitMethodInvocation(MethodInvocationTree call, Boolean blind) {
          if (blind && isSuper(call.getMethodSelect()) && holdsCode(call)) {
            rename(unit, positions.getEndPosition(unit, call.getMethodSelect()) - SUPER.length());
          }
          return super.visitMethodInvocation(call, blind);
        }
      }.scan(unit, false);
    }
  }

  private void rename(CompilationUnitTree unit, long start) {
    offsets
        .computeIfAbsent(unit.getSourceFile().toUri(), file -> new ArrayList<>())
        .add((int) start);
  }

  boolean hasNames() {
    return !offsets.isEmpty();
  }

  /** The file for one task. Only its first reader, which is the parser, sees the disguise. */
  JavaFileObject of(SourceFile file) {
    List<Integer> names = offsets.getOrDefault(file.toUri(), List.of());
    if (names.isEmpty() && !file.text().contains(".<")) {
      return file;
    }
    StringBuilder disguised = new StringBuilder(file.text());
    names.stream()
        .filter(offset -> offset >= 0 && Character.isLetter(file.text().charAt(offset)))
        .forEach(offset -> disguised.setCharAt(offset, '$'));
    Matcher annotations = ANNOTATION.matcher(file.text());
    ANNOTATED_TYPE_ARGUMENTS
        .matcher(file.text())
        .results()
        .flatMap(list -> annotations.region(list.start(), list.end()).results())
        .forEach(at -> disguised.replace(at.start(), at.end(), " ".repeat(at.end() - at.start())));
    return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
      private CharSequence next = disguised.toString();

      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        CharSequence text = next;
        next = file.text();
        return text;
      }
    };
  }

  private static Stream<Tree> supertypes(ClassTree type) {
    return Stream.concat(
        Stream.ofNullable(type.getExtendsClause()), type.getImplementsClause().stream());
  }

  /** Only a class that javac has entered is asked for, or it would be attributed now. */
  private static boolean isCyclic(Trees trees, TreePath path, ClassTree type) {
    return supertypes(type).anyMatch(each -> trees.getTypeMirror(new TreePath(path, each)) != null)
        && trees.getElement(path) instanceof TypeElement element
        && element.asType().getKind() == TypeKind.ERROR;
  }

  /** The superclass of a local class is not known yet. */
  private static boolean mayLackSuperclass(Trees trees, TreePath path, ClassTree type) {
    if (type.getExtendsClause() == null) {
      return false;
    }
    TypeMirror superclass = trees.getTypeMirror(new TreePath(path, type.getExtendsClause()));
    return superclass == null || superclass.getKind() == TypeKind.ERROR;
  }

  private static boolean isSuper(Tree callee) {
    return (callee instanceof IdentifierTree simple && simple.getName().contentEquals(SUPER))
        || (callee instanceof MemberSelectTree outer && outer.getIdentifier().contentEquals(SUPER));
  }

  private static boolean holdsCode(MethodInvocationTree call) {
    List<Tree> code = new ArrayList<>();
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree instanceof ClassTree || tree instanceof LambdaExpressionTree) {
          code.add(tree);
        }
        return super.scan(tree, null);
      }
    }.scan(call, null);
    return !code.isEmpty();
  }
}
