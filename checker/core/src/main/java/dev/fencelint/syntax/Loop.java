package dev.fencelint.syntax;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreeScanner;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/**
 * Tells from its text whether a loop may wait for another thread: it does not if it moves on what
 * it tests.
 */
final class Loop extends TreeScanner<@Nullable Void, Boolean> {
  private final boolean isEndless;
  private final Set<Name> tested = new HashSet<>();
  private final Set<Name> moved = new HashSet<>();
  private final Set<Name> assigned = new HashSet<>();
  private final Map<Name, Set<Name>> sources = new HashMap<>();
  private Set<Name> seen = new HashSet<>();

  private Loop(boolean isEndless) {
    this.isEndless = isEndless;
  }

  static boolean maySpin(Tree tree, @Nullable ExpressionTree condition) {
    Tree test =
        condition instanceof ParenthesizedTree brackets ? brackets.getExpression() : condition;
    Loop loop = new Loop(test == null || test instanceof LiteralTree);
    loop.tested.addAll(loop.namesIn(test, true));
    if (tree instanceof ForLoopTree counted) {
      loop.scan(counted.getUpdate(), false);
      loop.scan(counted.getStatement(), false);
    } else {
      loop.scan(
          tree instanceof WhileLoopTree first
              ? first.getStatement()
              : ((DoWhileLoopTree) tree).getStatement(),
          false);
    }
    return !loop.advances();
  }

  private boolean advances() {
    for (Name name : tested) {
      for (Name source : sources.getOrDefault(name, Set.of())) {
        if (assigned.contains(source) || moved.contains(source)) {
          return true;
        }
      }
    }
    return !Collections.disjoint(tested, moved);
  }

  private Set<Name> namesIn(@Nullable Tree tree, boolean isTest) {
    Set<Name> outer = seen;
    Set<Name> inner = new HashSet<>();
    seen = inner;
    scan(tree, isTest);
    outer.addAll(inner);
    seen = outer;
    return inner;
  }

  private void assign(Name name, @Nullable Tree value, boolean isTest) {
    assigned.add(name);
    Set<Name> from = namesIn(value, isTest);
    from.addAll(sources.getOrDefault(name, Set.of()));
    sources.put(name, from);
  }

  private void move(Tree target) {
    if (target instanceof IdentifierTree name) {
      moved.add(name.getName());
    } else if (target instanceof MemberSelectTree field) {
      moved.add(field.getIdentifier());
    }
  }

  @Override
  public @Nullable Void visitIdentifier(IdentifierTree name, Boolean isTest) {
    seen.add(name.getName());
    return null;
  }

  @Override
  public @Nullable Void visitMemberSelect(MemberSelectTree select, Boolean isTest) {
    seen.add(select.getIdentifier());
    return scan(select.getExpression(), isTest);
  }

  @Override
  public @Nullable Void visitIf(IfTree branch, Boolean isTest) {
    Set<Name> names = namesIn(branch.getCondition(), true);
    if (isEndless) {
      tested.addAll(names);
    }
    scan(branch.getThenStatement(), isTest);
    return scan(branch.getElseStatement(), isTest);
  }

  @Override
  public @Nullable Void visitVariable(VariableTree local, Boolean isTest) {
    assign(local.getName(), local.getInitializer(), isTest);
    return null;
  }

  @Override
  public @Nullable Void visitAssignment(AssignmentTree assignment, Boolean isTest) {
    if (assignment.getVariable() instanceof IdentifierTree name) {
      seen.add(name.getName());
      assign(name.getName(), assignment.getExpression(), isTest);
      return null;
    }
    return super.visitAssignment(assignment, isTest);
  }

  @Override
  public @Nullable Void visitCompoundAssignment(CompoundAssignmentTree step, Boolean isTest) {
    move(step.getVariable());
    return super.visitCompoundAssignment(step, isTest);
  }

  @Override
  public @Nullable Void visitUnary(UnaryTree step, Boolean isTest) {
    if (step.getKind().name().endsWith("CREMENT")) {
      move(step.getExpression());
    }
    return super.visitUnary(step, isTest);
  }

  /** A call outside the tests may move its receiver on, as it does an iterator. */
  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, Boolean isTest) {
    if (call.getMethodSelect() instanceof MemberSelectTree method
        && (!isTest || method.getIdentifier().contentEquals("hasNext"))) {
      move(method.getExpression());
    }
    return super.visitMethodInvocation(call, isTest);
  }
}
