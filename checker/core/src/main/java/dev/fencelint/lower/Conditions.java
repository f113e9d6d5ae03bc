package dev.fencelint.lower;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Span;
import dev.fencelint.lower.Flow.Label;

/** Lowers a boolean expression to branches. */
final class Conditions {
  private final MethodLowering m;

  Conditions(MethodLowering m) {
    this.m = m;
  }

  /** Lowers two alternatives, and joins them again. */
  void fork(TreePath condition, Runnable ifTrue, Runnable ifFalse) {
    Label whenTrue = new Label();
    Label whenFalse = new Label();
    Label after = new Label();
    Span span = m.span(condition);
    lower(condition, whenTrue, whenFalse);
    m.flow.place(whenTrue, span);
    ifTrue.run();
    m.flow.jump(after);
    m.flow.place(whenFalse, span);
    ifFalse.run();
    m.flow.place(after, span);
  }

  void lower(TreePath path, Label whenTrue, Label whenFalse) {
    Tree tree = path.getLeaf();
    switch (tree.getKind()) {
      case PARENTHESIZED ->
          m.test(path, ((ParenthesizedTree) tree).getExpression(), whenTrue, whenFalse);
      case LOGICAL_COMPLEMENT ->
          negated(path, ((UnaryTree) tree).getExpression(), whenTrue, whenFalse);
      case CONDITIONAL_AND, CONDITIONAL_OR -> {
        BinaryTree binary = (BinaryTree) tree;
        boolean and = tree.getKind() == Tree.Kind.CONDITIONAL_AND;
        Label second = new Label();
        m.test(path, binary.getLeftOperand(), and ? second : whenTrue, and ? whenFalse : second);
        m.flow.place(second, m.span(path));
        m.test(path, binary.getRightOperand(), whenTrue, whenFalse);
      }
      case CONDITIONAL_EXPRESSION -> {
        ConditionalExpressionTree choice = (ConditionalExpressionTree) tree;
        fork(
            new TreePath(path, choice.getCondition()),
            () -> m.test(path, choice.getTrueExpression(), whenTrue, whenFalse),
            () -> m.test(path, choice.getFalseExpression(), whenTrue, whenFalse));
      }
      case METHOD_INVOCATION ->
          m.flow.branch(m.calls.invoke(path, true), m.span(path), whenTrue, whenFalse);
      default ->
          m.namedConditions
              .behind(tree)
              .ifPresentOrElse(
                  named -> lower(named, whenTrue, whenFalse),
                  () ->
                      m.flow.branch(m.expressions.lower(path), m.span(path), whenTrue, whenFalse));
    }
  }

  private void negated(TreePath path, Tree operand, Label operandFalse, Label operandTrue) {
    m.test(path, operand, operandTrue, operandFalse);
  }
}
