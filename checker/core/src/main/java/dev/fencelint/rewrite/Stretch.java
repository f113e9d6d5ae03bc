package dev.fencelint.rewrite;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The way from one expression of a method to a later one. */
final class Stretch {
  static final Set<Tree.Kind> LOCAL_JUMPS =
      Set.of(Tree.Kind.BREAK, Tree.Kind.CONTINUE, Tree.Kind.YIELD);

  /** When the first expression is sure to have run, once a tree around it has completed. */
  private enum Sure {
    ALWAYS,
    IF_TRUE,
    IF_FALSE,
    NEVER;

    boolean given(boolean outcome) {
      return this == ALWAYS || this == (outcome ? IF_TRUE : IF_FALSE);
    }

    Sure negated() {
      return this == IF_TRUE ? IF_FALSE : this == IF_FALSE ? IF_TRUE : this;
    }

    static Sure always(boolean holds) {
      return holds ? ALWAYS : NEVER;
    }
  }

  private final SourceText source;
  private final TreePath first;
  private final TreePath later;

  /** The innermost tree around both. */
  private final TreePath common;

  Stretch(SourceText source, TreePath first, TreePath later) {
    this.source = source;
    this.first = first;
    this.later = later;
    TreePath around = first;
    while (!holds(around.getLeaf(), later)) {
      around = around.getParentPath();
    }
    common = around;
  }

  /**
   * Whether each run of the later expression follows a run of the first of its own, in a way that
   * javac's rules of definite assignment can see.
   */
  boolean isDirect() {
    if (source.end(first.getLeaf()) > source.start(later.getLeaf())
        || !Effects.runsWith(first, common)
        || !Effects.runsWith(later, common)) {
      return false;
    }
    TreePath to = later;
    for (; !isCommon(to.getParentPath()); to = to.getParentPath()) {
      if (isRepeated(to)) {
        return false;
      }
    }
    TreePath from = first;
    Sure sure = Sure.ALWAYS;
    for (; !isCommon(from.getParentPath()); from = from.getParentPath()) {
      sure = afterParent(from, sure);
    }
    return leadsTo(from.getLeaf(), sure, to.getLeaf());
  }

  /** What may happen on the way. */
  List<Effect> effects(Effects effects) {
    List<Effect> found = new ArrayList<>(effects.after(first));
    int start = source.end(first.getLeaf());
    int end = source.start(later.getLeaf());
    Effects.running(common)
        .filter(path -> !holds(first.getLeaf(), path))
        .filter(path -> start <= source.end(path.getLeaf()) && source.end(path.getLeaf()) <= end)
        .filter(path -> !isAside(path))
        .forEach(path -> found.addAll(effects.ofAndAfter(path)));
    return found;
  }

  /** Whether a tree is in a branch from which control cannot get to the later expression. */
  private boolean isAside(TreePath tree) {
    boolean leaves = false;
    for (TreePath path = tree; !isCommon(path); path = path.getParentPath()) {
      Tree parent = SourceText.parent(path);
      if (!path.getLeaf().equals(conditionOf(parent))
          && !holds(path.getLeaf(), later)
          && holds(otherwiseOf(parent), later)) {
        return true;
      }
      leaves =
          !(parent instanceof TryTree)
              && (leaves || (exits(path) && !holds(path.getLeaf(), later)));
    }
    return leaves;
  }

  private Sure afterParent(TreePath path, Sure sure) {
    Tree child = path.getLeaf();
    Tree parent = SourceText.parent(path);
    return switch (parent.getKind()) {
      case PARENTHESIZED -> sure;
      case LOGICAL_COMPLEMENT -> sure.negated();
      case CONDITIONAL_AND -> afterAnd((BinaryTree) parent, child, sure);
      case CONDITIONAL_OR -> afterAnd((BinaryTree) parent, child, sure.negated()).negated();
      case IF -> Sure.always(isSureAfterIf(path, sure));
      case CONDITIONAL_EXPRESSION, WHILE_LOOP, SWITCH, SWITCH_EXPRESSION ->
          Sure.always(sure == Sure.ALWAYS && child.equals(conditionOf(parent)));
      case BLOCK, VARIABLE, EXPRESSION_STATEMENT, SYNCHRONIZED -> Sure.always(sure == Sure.ALWAYS);
      case TRY -> Sure.always(sure == Sure.ALWAYS && ((TryTree) parent).getCatches().isEmpty());
      default -> Sure.always(sure == Sure.ALWAYS && parent instanceof ExpressionTree);
    };
  }

  private static Sure afterAnd(BinaryTree and, Tree operand, Sure sure) {
    if (sure == Sure.ALWAYS && operand.equals(and.getLeftOperand())) {
      return sure;
    }
    return sure.given(true) ? Sure.IF_TRUE : Sure.NEVER;
  }

  private static boolean isSureAfterIf(TreePath part, Sure sure) {
    TreePath path = part.getParentPath();
    IfTree test = (IfTree) path.getLeaf();
    boolean inCondition = part.getLeaf().equals(test.getCondition());
    for (boolean outcome : List.of(true, false)) {
      StatementTree branch = outcome ? test.getThenStatement() : test.getElseStatement();
      boolean ran =
          inCondition ? sure.given(outcome) : part.getLeaf().equals(branch) && sure == Sure.ALWAYS;
      if (!ran && (branch == null || !exits(new TreePath(path, branch)))) {
        return false;
      }
    }
    return true;
  }

  /** Takes the two children of the common tree. */
  private boolean leadsTo(Tree from, Sure sure, Tree to) {
    Tree tree = common.getLeaf();
    boolean fromCondition = from.equals(conditionOf(tree));
    return switch (tree.getKind()) {
      case CONDITIONAL_AND -> sure.given(true);
      case CONDITIONAL_OR -> sure.given(false);
      case IF, CONDITIONAL_EXPRESSION -> fromCondition && sure.given(!to.equals(otherwiseOf(tree)));
      case WHILE_LOOP -> sure.given(true);
      case FOR_LOOP ->
          fromCondition && sure.given(true) && to.equals(((ForLoopTree) tree).getStatement());
      case SWITCH, SWITCH_EXPRESSION, SYNCHRONIZED -> fromCondition && sure == Sure.ALWAYS;
      case BLOCK -> sure == Sure.ALWAYS;
      case CASE -> sure == Sure.ALWAYS && from instanceof StatementTree;
      default -> sure == Sure.ALWAYS && tree instanceof ExpressionTree;
    };
  }

  private static boolean isRepeated(TreePath path) {
    Tree parent = SourceText.parent(path);
    return switch (parent.getKind()) {
      case WHILE_LOOP, DO_WHILE_LOOP -> true;
      case FOR_LOOP ->
          ((ForLoopTree) parent).getInitializer().stream().noneMatch(path.getLeaf()::equals);
      case ENHANCED_FOR_LOOP ->
          !((EnhancedForLoopTree) parent).getExpression().equals(path.getLeaf());
      default -> false;
    };
  }

  /** Whether a statement can only end by a return or an exception. */
  private static boolean exits(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof BlockTree block && !block.getStatements().isEmpty()) {
      List<? extends StatementTree> statements = block.getStatements();
      return exits(new TreePath(path, statements.get(statements.size() - 1)))
          && Effects.running(path).noneMatch(it -> LOCAL_JUMPS.contains(it.getLeaf().getKind()));
    }
    return tree instanceof ReturnTree || tree instanceof ThrowTree;
  }

  /** The part of a tree that runs before its branches or its body. */
  private static @Nullable Tree conditionOf(Tree tree) {
    return switch (tree.getKind()) {
      case IF -> ((IfTree) tree).getCondition();
      case CONDITIONAL_EXPRESSION -> ((ConditionalExpressionTree) tree).getCondition();
      case WHILE_LOOP -> ((WhileLoopTree) tree).getCondition();
      case FOR_LOOP -> ((ForLoopTree) tree).getCondition();
      case SWITCH -> ((SwitchTree) tree).getExpression();
      case SWITCH_EXPRESSION -> ((SwitchExpressionTree) tree).getExpression();
      case SYNCHRONIZED -> ((SynchronizedTree) tree).getExpression();
      default -> null;
    };
  }

  private static @Nullable Tree otherwiseOf(Tree tree) {
    if (tree instanceof IfTree test) {
      return test.getElseStatement();
    }
    return tree instanceof ConditionalExpressionTree choice ? choice.getFalseExpression() : null;
  }

  private boolean isCommon(TreePath path) {
    return path.getLeaf().equals(common.getLeaf());
  }

  private static boolean holds(@Nullable Tree outer, TreePath inner) {
    for (Tree around : inner) {
      if (around.equals(outer)) {
        return true;
      }
    }
    return false;
  }
}
