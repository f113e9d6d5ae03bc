package dev.fencelint.lower;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.lower.Flow.Label;
import dev.fencelint.lower.Jumps.Exit;
import java.util.ArrayList;
import java.util.List;

/** Lowers switches and patterns. Kinds of tree that are newer than Java 17 are told by name. */
final class Switches {
  private final MethodLowering m;

  Switches(MethodLowering m) {
    this.m = m;
  }

  void statement(TreePath path, SwitchTree tree) {
    lower(path, tree.getExpression(), tree.getCases());
  }

  Value expression(TreePath path, SwitchExpressionTree tree) {
    lower(path, tree.getExpression(), tree.getCases());
    return m.flow.forget(tree);
  }

  void yielding(Value value) {
    m.jumps
        .find(SwitchExpressionTree.class::isInstance)
        .ifPresent(
            exit -> {
              m.flow.set(exit.tree(), value);
              m.jumps.leave(exit, exit.after());
            });
  }

  /** Gives a pattern's variables their values; a record's components are final fields. */
  void bindPattern(TreePath pattern, Value value) {
    Tree tree = pattern.getLeaf();
    if (tree instanceof BindingPatternTree binding) {
      m.bind(pattern, binding.getVariable(), value);
      return;
    }
    boolean deconstructs = tree.getKind().name().equals("DECONSTRUCTION_PATTERN");
    int component = 0;
    for (Tree child : SourceTrees.children(tree)) {
      if (isPattern(child)) {
        FieldRef field =
            FieldRef.implicit(TypeRef.UNKNOWN, "component" + component++, TypeRef.UNKNOWN);
        bindPattern(
            new TreePath(pattern, child), deconstructs ? Folding.finalField(value, field) : value);
      }
    }
  }

  private void lower(TreePath path, Tree selector, List<? extends CaseTree> cases) {
    Value value = m.value(path, selector);
    Label after = new Label();
    // A switch expression is exhaustive, so without a default case no way leads past its tests.
    Label otherwise = path.getLeaf() instanceof SwitchTree ? after : new Label();
    List<Label> entries = new ArrayList<>();
    for (CaseTree branch : cases) {
      Label entry = new Label();
      entries.add(entry);
      if (!select(new TreePath(path, branch), value, entry)) {
        otherwise = entry;
      }
    }
    m.flow.jump(otherwise);
    m.jumps.within(
        new Exit(path.getLeaf(), after, null),
        () -> {
          for (int i = 0; i < cases.size(); i++) {
            m.flow.place(entries.get(i), m.source.span(cases.get(i)));
            body(new TreePath(path, cases.get(i)), after);
          }
        });
    m.flow.place(after, m.span(path));
  }

  /** Lowers the tests that lead to a case; false for the default case, which has none. */
  private boolean select(TreePath path, Value value, Label entry) {
    CaseTree branch = (CaseTree) path.getLeaf();
    Span span = m.span(path);
    List<Tree> parts = SourceTrees.children(branch);
    if (parts.stream().anyMatch(part -> part.getKind().name().equals("DEFAULT_CASE_LABEL"))) {
      return false;
    }
    for (ExpressionTree constant : branch.getExpressions()) {
      Label next = new Label();
      m.flow.branch(
          Folding.apply(Operator.EQUAL, value, m.value(path, constant)), span, entry, next);
      m.flow.place(next, span);
    }
    List<Tree> patterns = parts.stream().filter(Switches::isPattern).toList();
    if (!patterns.isEmpty()) {
      Label matched = new Label();
      Label next = new Label();
      patterns.forEach(pattern -> bindPattern(new TreePath(path, pattern), value));
      m.flow.branch(
          Folding.apply(Operator.INSTANCE_OF, value, new Constant(span.start() + "")),
          span,
          matched,
          next);
      m.flow.place(matched, span);
      for (Tree guard : parts) {
        if (guard instanceof ExpressionTree && !guard.equals(branch.getBody())) {
          m.test(path, guard, entry, next);
        }
      }
      m.flow.jump(entry);
      m.flow.place(next, span);
    }
    return !patterns.isEmpty() || !branch.getExpressions().isEmpty();
  }

  private void body(TreePath path, Label after) {
    CaseTree branch = (CaseTree) path.getLeaf();
    if (branch.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
      branch.getStatements().forEach(statement -> m.run(path, statement));
    } else if (branch.getBody() instanceof ExpressionTree result) {
      m.flow.set(path.getParentPath().getLeaf(), m.value(path, result));
      m.flow.jump(after);
    } else {
      m.run(path, branch.getBody());
      m.flow.jump(after);
    }
  }

  private static boolean isPattern(Tree tree) {
    return tree.getKind().name().contains("PATTERN");
  }
}
