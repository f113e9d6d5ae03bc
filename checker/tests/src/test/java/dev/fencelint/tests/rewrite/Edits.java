package dev.fencelint.tests.rewrite;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.Tree.Kind;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The rewrites that need to know no more than one tree. */
final class Edits {
  private static final List<String> GAPS = List.of("\n", "\r\n\t", "  ", " /* \u00e9 */ ", "//\n");

  private Edits() {}

  /** Adds line breaks, comments and parentheses. */
  static void reformat(Draft draft, TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof ExpressionTree && draft.picks()) {
      boolean isOperand =
          switch (path.getParentPath().getLeaf().getKind()) {
            case RETURN, EQUAL_TO, NOT_EQUAL_TO, CONDITIONAL_AND, CONDITIONAL_OR -> true;
            default -> false;
          };
      String gap = GAPS.get(draft.random().nextInt(GAPS.size()));
      draft.replace(tree, isOperand ? "(" + gap + "@)" : " " + gap + "@", draft.take(tree));
    }
  }

  /** Moves a condition, a result or an assigned value into a local just before its statement. */
  static void addLocal(Draft draft, TreePath path) {
    Tree statement = path.getLeaf();
    Optional<TreePath> value = firstValue(path).filter(each -> canMove(draft, each));
    Optional<String> type = value.flatMap(draft::type);
    if (type.isPresent() && draft.picks()) {
      Tree tree = value.get().getLeaf();
      String name = draft.freshName();
      Text moved = draft.take(tree);
      draft.replace(tree, name);
      draft.replace(
          statement, "{ " + type.get() + " " + name + " = @; @ }", moved, draft.take(statement));
    }
  }

  static void invertIf(Draft draft, TreePath path) {
    if (path.getLeaf() instanceof IfTree tree && draft.picks()) {
      Text otherwise =
          tree.getElseStatement() == null ? Text.EMPTY : draft.take(tree.getElseStatement());
      Text then = draft.take(tree.getThenStatement());
      draft.replace(
          tree, "if (!@) { @ } else { @ }", draft.take(tree.getCondition()), otherwise, then);
    }
  }

  /** Fields and initialisers stay, since their order has a meaning. */
  static void reorderMembers(Draft draft, TreePath path) {
    List<? extends Tree> members =
        path.getLeaf() instanceof ClassTree type
            ? type.getMembers()
            : path.getLeaf() instanceof CompilationUnitTree unit ? unit.getTypeDecls() : List.of();
    List<? extends Tree> movable =
        members.stream()
            .filter(member -> member instanceof MethodTree || member instanceof ClassTree)
            .filter(draft::isWritten)
            .toList();
    List<Text> texts = new ArrayList<>(movable.stream().map(draft::take).toList());
    Collections.shuffle(texts, draft.random());
    for (int i = 0; i < texts.size(); i++) {
      draft.replace(movable.get(i), texts.get(i));
    }
  }

  /** The expression that a statement evaluates before it does anything else. */
  private static Optional<TreePath> firstValue(TreePath path) {
    Tree statement = path.getLeaf();
    Tree value = null;
    if (statement instanceof IfTree test) {
      value = ((ParenthesizedTree) test.getCondition()).getExpression();
    } else if (statement instanceof ReturnTree exit) {
      value = exit.getExpression();
    } else if (statement instanceof ExpressionStatementTree step
        && path.getParentPath().getLeaf() instanceof BlockTree
        && step.getExpression() instanceof AssignmentTree assignment
        && assignment.getVariable() instanceof IdentifierTree) {
      value = assignment.getExpression();
    }
    return Optional.ofNullable(value).map(tree -> TreePath.getPath(path, tree));
  }

  /** Through a local, javac loses sight of constants, bindings and conditional assignments. */
  private static boolean canMove(Draft draft, TreePath value) {
    Set<Kind> kinds =
        draft.paths(value).stream()
            .map(path -> path.getLeaf().getKind())
            .collect(Collectors.toSet());
    boolean shortCircuits =
        kinds.contains(Kind.CONDITIONAL_AND) || kinds.contains(Kind.CONDITIONAL_OR);
    return kinds.contains(Kind.IDENTIFIER)
        && !kinds.contains(Kind.BINDING_PATTERN)
        && !(shortCircuits && kinds.contains(Kind.ASSIGNMENT));
  }
}
