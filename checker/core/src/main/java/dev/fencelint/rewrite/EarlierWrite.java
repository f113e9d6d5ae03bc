package dev.fencelint.rewrite;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Fix.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Moves an assignment up its block, if what it passes cannot change or skip it. */
final class EarlierWrite {
  private static final Set<Tree.Kind> JUMPS =
      Set.of(
          Tree.Kind.BREAK, Tree.Kind.CONTINUE, Tree.Kind.YIELD, Tree.Kind.RETURN, Tree.Kind.THROW);

  private final SourceText source;
  private final Statements statements;

  EarlierWrite(SourceText source) {
    this.source = source;
    statements = new Statements(source);
  }

  List<Edit> edits(TreePath statement, Span store) {
    Tree moved = statement.getLeaf();
    List<TreePath> passed = new ArrayList<>();
    for (StatementTree sibling : Statements.siblings(statement)) {
      if (store.start() < source.end(sibling) && source.end(sibling) <= source.start(moved)) {
        passed.add(new TreePath(statement.getParentPath(), sibling));
      }
    }
    if (passed.isEmpty()
        || !source.covers(passed.get(0).getLeaf(), store)
        || statements.around(passed.get(0)).isEmpty()
        || !(moved instanceof ExpressionStatementTree alone
            && alone.getExpression() instanceof AssignmentTree assignment)) {
      return List.of();
    }
    TreePath path = new TreePath(statement, assignment);
    boolean safe =
        isSettled(new TreePath(path, assignment.getExpression()))
            && (!(assignment.getVariable() instanceof MemberSelectTree field)
                || field.getExpression().toString().equals("this")
                || isSettled(new TreePath(new TreePath(path, field), field.getExpression())))
            && new Locals(source, statement).meansTheSameBefore(path, passed.get(0).getLeaf())
            && passed.stream()
                .flatMap(each -> SourceText.descendants(each).stream())
                .noneMatch(
                    each ->
                        JUMPS.contains(each.getLeaf().getKind())
                            || isOtherCall(each.getLeaf(), store));
    if (!safe) {
      return List.of();
    }
    int start = source.start(moved);
    String rest = source.lineAfter(source.end(moved));
    boolean takesComment =
        rest.strip().startsWith("//")
            && source.lineBefore(start).isBlank()
            && source.lineBefore(source.start(passed.get(0).getLeaf())).isBlank();
    int end = source.end(moved) + (takesComment ? rest.length() : 0);
    List<Edit> edits =
        new ArrayList<>(statements.before(passed.get(0), source.text().substring(start, end)));
    edits.add(statements.remove(start, end));
    return edits;
  }

  /** Such a call may use the field, or throw. */
  private boolean isOtherCall(Tree tree, Span store) {
    return (tree instanceof MethodInvocationTree || tree instanceof NewClassTree)
        && !source.covers(tree, store);
  }

  /** Whether it is a literal, a local, or a chain of final fields from a local or a class. */
  private boolean isSettled(TreePath expression) {
    Tree tree = expression.getLeaf();
    Element element = source.element(expression);
    if (element == null) {
      return tree instanceof LiteralTree;
    }
    Set<Modifier> modifiers = element.getModifiers();
    if (tree instanceof MemberSelectTree field) {
      return modifiers.contains(Modifier.FINAL)
          && isSettled(new TreePath(expression, field.getExpression()));
    }
    // A constructor may not have assigned its own final fields yet.
    return tree instanceof IdentifierTree
        && (element instanceof TypeElement
            || !element.getKind().isField()
            || modifiers.containsAll(Set.of(Modifier.STATIC, Modifier.FINAL)));
  }
}
