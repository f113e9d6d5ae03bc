package dev.fencelint.rewrite;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Span;
import dev.fencelint.report.Fix.Edit;
import dev.fencelint.rewrite.Effect.Kind;
import dev.fencelint.rewrite.Effect.Memory;
import java.util.ArrayList;
import java.util.List;

/** Moves an assignment up its block, if no run of one thread can tell. */
final class EarlierWrite {
  private final SourceText source;
  private final Statements statements;
  private final Effects effects;

  EarlierWrite(Workbench bench) {
    source = bench.source();
    statements = new Statements(source);
    effects = bench.effects();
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
    List<Effect> own = effects.within(path);
    boolean safe =
        own.stream().allMatch(effect -> isOnlyTheWrite(effect, assignment))
            && new Locals(source, statement).meansTheSameBefore(path, passed.get(0).getLeaf())
            && passed.stream()
                .flatMap(each -> effects.within(each).stream())
                .allMatch(effect -> mayBePassed(effect, own, store));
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

  /** A load that went up with the write would no longer follow the store. */
  private static boolean isOnlyTheWrite(Effect effect, AssignmentTree assignment) {
    return effect.is(Kind.WRITES)
        ? effect.at().equals(assignment)
        : effect.is(Kind.READS) && !effect.touchesHeap();
  }

  private boolean mayBePassed(Effect effect, List<Effect> moved, Span store) {
    if (effect.is(Kind.WRITES) && effect.memory() == Memory.HANDLE) {
      return source.span(effect.at()).start() == store.start() && source.covers(effect.at(), store);
    }
    return (effect.is(Kind.READS) || effect.is(Kind.WRITES))
        && moved.stream()
            .filter(other -> other.is(Kind.WRITES) || effect.is(Kind.WRITES))
            .noneMatch(effect::mayAlias);
  }
}
