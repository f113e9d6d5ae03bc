package dev.fencelint.lower;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.TypeRef;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What javac knows about the trees of one file. Answers are null or unknown in broken code. */
final class SourceTrees {

  private final Trees trees;
  private final Symbols symbols;
  private final CompilationUnitTree unit;
  private final URI file;
  private final SourcePositions positions;

  SourceTrees(Trees trees, Symbols symbols, CompilationUnitTree unit) {
    this.trees = trees;
    this.symbols = symbols;
    this.unit = unit;
    this.file = unit.getSourceFile().toUri();
    this.positions = trees.getSourcePositions();
  }

  Symbols symbols() {
    return symbols;
  }

  @Nullable Element element(TreePath path) {
    return trees.getElement(path);
  }

  TypeRef type(TreePath path) {
    return symbols.type(trees.getTypeMirror(path));
  }

  /** The type of a call's receiver; that of a missing library is named after the file's imports. */
  TypeRef receiverType(TreePath path) {
    TypeMirror type = trees.getTypeMirror(path);
    if (type == null || type.getKind() != TypeKind.ERROR) {
      return symbols.type(type);
    }
    String written = ((DeclaredType) type).asElement().toString();
    String onDemand = written;
    for (ImportTree declaration : unit.getImports()) {
      String imported = declaration.getQualifiedIdentifier().toString();
      if (imported.endsWith("." + written)) {
        return new TypeRef(imported);
      } else if (imported.startsWith("org.agrona")
          && imported.endsWith(".*")
          && !written.contains(".")) {
        onDemand = imported.replace("*", written);
      }
    }
    return new TypeRef(onDemand);
  }

  Span span(Tree tree) {
    int start = (int) Math.max(0, positions.getStartPosition(unit, tree));
    int end = (int) Math.max(start, positions.getEndPosition(unit, tree));
    Tree named = tree instanceof MethodInvocationTree call ? call.getMethodSelect() : tree;
    if (tree instanceof MethodTree method) {
      // The modifiers may start with annotations on lines of their own.
      Tree before = method.getReturnType() != null ? method.getReturnType() : method.getModifiers();
      long name = Math.max(start, positions.getEndPosition(unit, before));
      return new Span(file, start, end, (int) unit.getLineMap().getLineNumber(name));
    }
    long caret =
        named instanceof MemberSelectTree
            ? Math.max(start, positions.getEndPosition(unit, named) - 1)
            : start;
    return new Span(file, start, end, (int) unit.getLineMap().getLineNumber(caret));
  }

  /** The last character of a tree, as the brace at which a method returns. */
  Span end(Tree tree) {
    int end = (int) positions.getEndPosition(unit, tree);
    return end < 1
        ? span(tree)
        : new Span(file, end - 1, end, (int) unit.getLineMap().getLineNumber(end - 1));
  }

  /** The direct children of a tree, which reaches syntax that is newer than Java 17's API. */
  static List<Tree> children(Tree parent) {
    List<Tree> children = new ArrayList<>();
    parent.accept(
        new TreeScanner<@Nullable Void, @Nullable Void>() {
          @Override
          public @Nullable Void scan(@Nullable Tree child, @Nullable Void unused) {
            if (child != null) {
              children.add(child);
            }
            return null;
          }
        },
        null);
    return children;
  }

  /** The locals, and fields named without a qualifier, that a tree assigns. */
  Set<Element> assigned(TreePath root) {
    Set<Element> assigned = new LinkedHashSet<>();
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
        TreePath use = getCurrentPath();
        while (use.getParentPath().getLeaf() instanceof ParenthesizedTree) {
          use = use.getParentPath();
        }
        Element element = isAssigned(use) ? element(getCurrentPath()) : null;
        if (element != null) {
          assigned.add(element);
        }
        return null;
      }
    }.scan(root, null);
    return assigned;
  }

  private static boolean isAssigned(TreePath use) {
    Tree parent = use.getParentPath().getLeaf();
    if (parent instanceof AssignmentTree assignment) {
      return assignment.getVariable().equals(use.getLeaf());
    } else if (parent instanceof CompoundAssignmentTree assignment) {
      return assignment.getVariable().equals(use.getLeaf());
    }
    return parent instanceof UnaryTree && parent.getKind().name().endsWith("CREMENT");
  }
}
