package dev.fencelint.rewrite;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;

/** What the shape of an expression says about the order in which its parts run. */
final class Evaluation {
  private Evaluation() {}

  /** Whether a statement runs an expression exactly once, and before anything else. */
  static boolean startsWith(TreePath statement, TreePath expression) {
    for (TreePath path = expression;
        !path.getLeaf().equals(statement.getLeaf());
        path = path.getParentPath()) {
      if (!comesFirst(path)) {
        return false;
      }
    }
    return true;
  }

  /** Adds the parentheses around an expression that a name in its place would not need. */
  static TreePath withNeedlessParentheses(TreePath path) {
    TreePath outer = path.getParentPath();
    boolean needless =
        outer.getLeaf() instanceof ParenthesizedTree
            && !(SourceText.parent(outer) instanceof StatementTree)
            && !(SourceText.parent(outer) instanceof SwitchExpressionTree);
    return needless && path.getLeaf() instanceof TypeCastTree ? outer : path;
  }

  private static boolean comesFirst(TreePath path) {
    Tree child = path.getLeaf();
    Tree parent = SourceText.parent(path);
    if (parent instanceof BinaryTree binary) {
      return binary.getLeftOperand().equals(child)
          || (binary.getLeftOperand() instanceof LiteralTree
              && !binary.getKind().name().startsWith("CONDITIONAL"));
    } else if (parent instanceof ConditionalExpressionTree choice) {
      return choice.getCondition().equals(child);
    } else if (parent instanceof IfTree test) {
      return test.getCondition().equals(child);
    } else if (parent instanceof AssignmentTree assignment) {
      return assignment.getVariable() instanceof IdentifierTree;
    } else if (parent instanceof MethodInvocationTree call) {
      return call.getMethodSelect().equals(child)
          || (call.getMethodSelect() instanceof IdentifierTree
              && call.getArguments().get(0).equals(child));
    } else if (parent instanceof VariableTree declared) {
      // In "int a = f(), b = g();" both declarations share their modifiers, and start alike.
      return Statements.siblings(path.getParentPath()).stream()
              .filter(
                  other ->
                      other instanceof VariableTree it
                          && it.getModifiers().equals(declared.getModifiers()))
              .count()
          == 1;
    }
    return switch (parent.getKind()) {
      case PARENTHESIZED,
          TYPE_CAST,
          LOGICAL_COMPLEMENT,
          INSTANCE_OF,
          MEMBER_SELECT,
          RETURN,
          EXPRESSION_STATEMENT ->
          true;
      default -> false;
    };
  }
}
