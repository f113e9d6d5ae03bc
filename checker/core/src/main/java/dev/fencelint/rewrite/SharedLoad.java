package dev.fencelint.rewrite;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.IntersectionTypeTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fencelint.repair.Rewriter.Load;
import dev.fencelint.repair.Rewriter.Loads;
import dev.fencelint.report.Fix.Edit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.util.Types;

/** Makes several loads of one place use one local. */
final class SharedLoad {
  private final Workbench bench;
  private final SourceText source;
  private final Statements statements;
  private final TypeNames typeNames;
  private final Types types;
  private final Loads loads;
  private final List<Edit> edits = new ArrayList<>();

  SharedLoad(Workbench bench, Loads loads) {
    this.bench = bench;
    this.source = bench.source();
    this.statements = new Statements(source);
    this.typeNames = bench.typeNames();
    this.types = bench.types();
    this.loads = loads;
  }

  /** Takes a function that gives a name which is free in a method. */
  List<Edit> edits(Function<Tree, String> freshName) {
    List<LoadTree> all = new ArrayList<>();
    for (Load load : Stream.concat(Stream.of(loads.first()), loads.later().stream()).toList()) {
      LoadTree.of(source, load, loads.type()).ifPresent(all::add);
    }
    if (all.size() != 1 + loads.later().size()) {
      return List.of();
    }
    LoadTree first = all.get(0);
    List<LoadTree> later = all.subList(1, all.size());
    TreePath start = loads.first().yieldsValue() ? first.value() : first.shown();
    TreePath statement = statementInScope(start).orElse(null);
    if (statement == null) {
      return List.of();
    }
    Locals locals = new Locals(source, statement);
    boolean done =
        later.stream().allMatch(load -> mayShare(first, load, statement))
            && (useExistingLocal(first, later, statement, locals)
                || addLocal(first, later, start, statement, locals, freshName));
    return done ? List.copyOf(edits) : List.of();
  }

  /** The innermost statement around the first load whose locals the later loads can see. */
  private Optional<TreePath> statementInScope(TreePath first) {
    Optional<TreePath> statement = statements.around(first);
    while (statement.isPresent()) {
      TreePath path = statement.get();
      if (Statements.isInList(path)
          && loads.later().stream()
              .allMatch(load -> source.covers(SourceText.parent(path), load.shown()))) {
        break;
      }
      statement = statements.around(path.getParentPath());
    }
    return statement;
  }

  /** Whatever may change the variable in between must be in the branch that is to set it. */
  private boolean mayShare(LoadTree first, LoadTree later, TreePath statement) {
    Merging merging = new Merging(bench, first, loads.field());
    Optional<TreePath> branch =
        loads.disturbances().isEmpty() ? Optional.empty() : settingBranch(statement);
    return merging.repeatsFirst(later)
        && merging.disturbances(later).stream()
            .allMatch(
                tree ->
                    branch
                        .filter(it -> source.covers(it.getLeaf(), source.span(tree)))
                        .isPresent());
  }

  private boolean useExistingLocal(
      LoadTree first, List<LoadTree> later, TreePath statement, Locals locals) {
    Element local = source.element(statement);
    boolean reusable =
        statement.getLeaf() instanceof VariableTree declaration
            && first.value().getLeaf().equals(declaration.getInitializer())
            && local != null
            && types.isSameType(local.asType(), first.type())
            && locals.assignments(local).isEmpty()
            && loads.disturbances().isEmpty()
            && later.stream().allMatch(it -> it.strength() <= first.strength() && takes(it, first));
    if (reusable && local != null) {
      later.forEach(load -> edits.add(replace(load, first, local.getSimpleName().toString())));
    }
    return reusable;
  }

  private boolean addLocal(
      LoadTree first,
      List<LoadTree> later,
      TreePath start,
      TreePath statement,
      Locals locals,
      Function<Tree, String> freshName) {
    boolean inAccessor = !loads.first().yieldsValue();
    List<LoadTree> all = Stream.concat(Stream.of(first), later.stream()).toList();
    LoadTree kept =
        all.stream()
            .filter(
                load ->
                    load.equals(first)
                        ? !inAccessor
                        : load.fits(loads.type(), bench.callables())
                            && !locals.isShadowed(load.value())
                            && typeNames.meansTheSameAt(load.value(), start)
                            && locals.meansTheSameBefore(load.value(), statement.getLeaf()))
            .filter(load -> all.stream().allMatch(it -> it.strength() <= load.strength()))
            .filter(load -> all.stream().allMatch(it -> takes(it, load)))
            .min(Comparator.comparing(LoadTree::isObject))
            .orElse(null);
    String type = kept == null ? null : typeOf(kept, statement).orElse(null);
    boolean hoists = Evaluation.startsWith(statement, start);
    if (kept == null || type == null) {
      return false;
    }
    String name = freshName.apply(locals.member());
    String load = source.of(kept.value().getLeaf());
    String use = hoists ? name : "(" + name + " = " + load + ")";
    Optional<Edit> test =
        inAccessor ? first.inline(use, locals, bench) : Optional.of(replace(first, kept, use));
    edits.addAll(
        statements.before(statement, type + " " + name + (hoists ? " = " + load : "") + ";"));
    test.ifPresent(edits::add);
    later.forEach(each -> edits.add(replace(each, kept, name)));
    return test.isPresent()
        && (loads.disturbances().isEmpty() || refresh(statement, name, kept, locals));
  }

  /** A type as the file has written it is known to be right, even if it does not resolve. */
  private Optional<String> typeOf(LoadTree load, TreePath place) {
    return writtenType(load)
        .filter(type -> source.isWritten(type.getLeaf()) && typeNames.meansTheSameAt(type, place))
        .map(type -> source.of(type.getLeaf()))
        .or(() -> typeNames.of(load.type(), place));
  }

  /** That of its cast, or of its field's declaration, unless a type argument has changed that. */
  private Optional<TreePath> writtenType(LoadTree load) {
    if (load.value().getLeaf() instanceof TypeCastTree cast) {
      return Optional.of(new TreePath(load.value(), cast.getType()))
          .filter(any -> !(cast.getType() instanceof IntersectionTypeTree));
    }
    Element variable = source.element(load.bare());
    return source
        .declarationOf(variable)
        .filter(
            any -> variable != null && variable.asType().toString().equals(load.type().toString()))
        .flatMap(
            path ->
                path.getLeaf() instanceof VariableTree declared
                        && !(declared.getType() instanceof ArrayTypeTree)
                        && source.of(load.bare().getLeaf()).matches("(this\\.)?[^.(\\[]+")
                    ? Optional.of(new TreePath(path, declared.getType()))
                    : Optional.empty());
  }

  /** Whether a local that holds one load can stand where another is. */
  private boolean takes(LoadTree place, LoadTree kept) {
    return place.hasTypeOf(kept, types)
        || (kept.isObject() && place.isCastToReference())
        || (place.isObject() && !kept.type().getKind().isPrimitive() && place.takesAnyReference());
  }

  private Edit replace(LoadTree place, LoadTree kept, String text) {
    TreePath path = place.hasTypeOf(kept, types) ? place.value() : place.bare();
    return source.replace(Evaluation.withNeedlessParentheses(path).getLeaf(), text);
  }

  /**
   * Brings the local up to date at the end of the branch that may have set the variable. Loading it
   * again would keep the race with a reset.
   */
  private boolean refresh(TreePath first, String name, LoadTree kept, Locals locals) {
    TreePath branch = settingBranch(first).orElse(null);
    Merging merging = new Merging(bench, kept, loads.field());
    if (branch == null
        || !merging.hasFixedHolder(kept)
        || SourceText.descendants(branch).stream()
            .anyMatch(path -> Stretch.LOCAL_JUMPS.contains(path.getLeaf().getKind()))) {
      return false;
    }
    TreePath last = branch;
    if (branch.getLeaf() instanceof BlockTree block) {
      last = new TreePath(branch, block.getStatements().get(block.getStatements().size() - 1));
    }
    String load = source.of(kept.value().getLeaf());
    if (last.getLeaf() instanceof ExpressionStatementTree alone
        && alone.getExpression() instanceof AssignmentTree store
        && isSamePlace(new TreePath(new TreePath(last, store), store.getVariable()), kept.bare())) {
      edits.add(source.insert(source.start(store.getExpression()), name + " = "));
    } else if (!loads.staysSet() || merging.mayThrow(kept) || locals.isShadowed(kept.value())) {
      return false;
    } else {
      edits.addAll(statements.after(last, name + " = " + load + ";"));
    }
    return locals.meansTheSameBefore(kept.value(), first.getLeaf());
  }

  private boolean isSamePlace(TreePath one, TreePath other) {
    return Objects.equals(source.element(one), source.element(other))
        && withoutThis(one).equals(withoutThis(other));
  }

  private String withoutThis(TreePath path) {
    return source.of(path.getLeaf()).replaceFirst("^this\\.", "");
  }

  /** The branch of an {@code if} that holds every disturbance, and ends before the later loads. */
  private Optional<TreePath> settingBranch(TreePath first) {
    for (StatementTree sibling : Statements.siblings(first)) {
      if (sibling instanceof IfTree test
          && source.start(test) >= source.start(first.getLeaf())
          && loads.later().stream().allMatch(load -> source.end(test) <= load.shown().start())
          && loads.disturbances().stream()
              .allMatch(at -> source.covers(test.getThenStatement(), at))) {
        TreePath path = new TreePath(first.getParentPath(), test);
        return Optional.of(new TreePath(path, test.getThenStatement()));
      }
    }
    return Optional.empty();
  }
}
