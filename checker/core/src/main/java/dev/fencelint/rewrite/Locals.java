package dev.fencelint.rewrite;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** The local variables of one method or initializer. */
final class Locals {
  private final SourceText source;
  private final Tree member;
  private final List<TreePath> trees;

  Locals(SourceText source, TreePath place) {
    this.source = source;
    TreePath path = place;
    while (!(SourceText.parent(path) instanceof ClassTree)) {
      path = path.getParentPath();
    }
    member = path.getLeaf();
    trees = SourceText.descendants(path);
  }

  Tree member() {
    return member;
  }

  boolean declares(CharSequence name) {
    return trees.stream()
        .anyMatch(
            path -> path.getLeaf() instanceof VariableTree it && it.getName().contentEquals(name));
  }

  /** Whether an expression names a field that a local hides somewhere in the method. */
  boolean isShadowed(TreePath expression) {
    return SourceText.descendants(expression).stream()
        .filter(path -> path.getLeaf() instanceof IdentifierTree)
        .map(source::element)
        .anyMatch(it -> it != null && it.getKind().isField() && declares(it.getSimpleName()));
  }

  /** The trees that assign to a variable or field, or step it. */
  List<TreePath> assignments(Element variable) {
    return trees.stream()
        .filter(path -> isAssigned(path) && variable.equals(source.element(path)))
        .toList();
  }

  /**
   * Whether every local that an expression names has the same value before an earlier statement.
   */
  boolean meansTheSameBefore(TreePath expression, Tree statement) {
    return SourceText.descendants(expression).stream()
        .filter(path -> path.getLeaf() instanceof IdentifierTree)
        .map(source::element)
        .allMatch(element -> element != null && isSettledBefore(element, statement));
  }

  private boolean isSettledBefore(Element element, Tree statement) {
    Optional<TreePath> declaration =
        trees.stream()
            .filter(path -> path.getLeaf() instanceof VariableTree)
            .filter(path -> element.equals(source.element(path)))
            .findFirst();
    return declaration.isEmpty()
        || (element.getKind() != ElementKind.BINDING_VARIABLE
            && source.end(declaration.get().getLeaf()) <= source.start(statement)
            && assignments(element).stream()
                .allMatch(path -> source.end(path.getLeaf()) <= source.start(statement)));
  }

  static boolean isAssigned(TreePath path) {
    Tree parent = SourceText.parent(path);
    if (parent instanceof ParenthesizedTree) {
      return isAssigned(path.getParentPath());
    } else if (parent instanceof AssignmentTree assignment) {
      return assignment.getVariable().equals(path.getLeaf());
    } else if (parent instanceof CompoundAssignmentTree assignment) {
      return assignment.getVariable().equals(path.getLeaf());
    }
    return parent.getKind().name().endsWith("CREMENT");
  }
}
