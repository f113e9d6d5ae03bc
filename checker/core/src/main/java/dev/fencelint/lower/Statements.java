package dev.fencelint.lower;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.lower.Flow.Label;
import dev.fencelint.lower.Jumps.Cleanup;
import dev.fencelint.lower.Jumps.Exit;
import dev.fencelint.lower.Jumps.Handler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/** Lowers statements. */
final class Statements {
  private final MethodLowering m;

  Statements(MethodLowering m) {
    this.m = m;
  }

  void lower(TreePath path) {
    if (!m.flow.isLive()) {
      return;
    }
    Tree tree = path.getLeaf();
    switch (tree.getKind()) {
      case BLOCK -> block(path, ((BlockTree) tree).getStatements());
      case VARIABLE -> declare(path, (VariableTree) tree);
      case EXPRESSION_STATEMENT -> m.value(path, ((ExpressionStatementTree) tree).getExpression());
      case IF -> {
        IfTree choice = (IfTree) tree;
        m.conditions.fork(
            new TreePath(path, choice.getCondition()),
            () -> m.run(path, choice.getThenStatement()),
            () -> m.run(path, choice.getElseStatement()));
      }
      case WHILE_LOOP -> {
        WhileLoopTree loop = (WhileLoopTree) tree;
        loop(
            path,
            List.of(),
            after -> goOnIf(path, loop.getCondition(), after),
            loop.getStatement(),
            after -> {});
      }
      case DO_WHILE_LOOP -> {
        DoWhileLoopTree loop = (DoWhileLoopTree) tree;
        loop(
            path,
            List.of(),
            after -> {},
            loop.getStatement(),
            after -> goOnIf(path, loop.getCondition(), after));
      }
      case FOR_LOOP -> {
        ForLoopTree loop = (ForLoopTree) tree;
        loop.getInitializer().forEach(statement -> m.run(path, statement));
        loop(
            path,
            List.of(),
            after -> goOnIf(path, loop.getCondition(), after),
            loop.getStatement(),
            after -> loop.getUpdate().forEach(statement -> m.run(path, statement)));
      }
      case ENHANCED_FOR_LOOP -> forEach(path, (EnhancedForLoopTree) tree);
      case LABELED_STATEMENT -> {
        Label after = new Label();
        m.jumps.within(
            new Exit(tree, after, null),
            () -> m.run(path, ((LabeledStatementTree) tree).getStatement()));
        m.flow.place(after, m.span(path));
      }
      case BREAK -> breaking(((BreakTree) tree).getLabel());
      case CONTINUE -> continuing(((ContinueTree) tree).getLabel());
      case RETURN -> returning(path, ((ReturnTree) tree).getExpression());
      case YIELD -> m.switches.yielding(m.value(path, ((YieldTree) tree).getValue()));
      case THROW -> {
        m.value(path, ((ThrowTree) tree).getExpression());
        m.jumps.throwing(m.span(path));
      }
      case SWITCH -> m.switches.statement(path, (SwitchTree) tree);
      case SYNCHRONIZED -> {
        SynchronizedTree block = (SynchronizedTree) tree;
        Value lock = m.value(path, block.getExpression());
        holding(lock, m.source.span(block.getExpression()), () -> m.run(path, block.getBlock()));
      }
      case TRY -> attempt(path, (TryTree) tree);
      case ASSERT -> m.calls.asserted(new TreePath(path, ((AssertTree) tree).getCondition()));
      case CLASS, INTERFACE, ENUM, RECORD -> m.file.addClass(path);
      default -> {}
    }
  }

  void block(TreePath path, List<? extends StatementTree> linked) {
    // Each size() and get() of javac's own list walks it.
    List<StatementTree> statements = List.copyOf(linked);
    for (int i = 0; i < statements.size(); i++) {
      if (!m.namedConditions.defers(path, statements.subList(i, statements.size()))) {
        m.run(path, statements.get(i));
      }
    }
    for (StatementTree statement : statements) {
      Element local =
          statement instanceof VariableTree
              ? m.source.element(new TreePath(path, statement))
              : null;
      if (local != null) {
        m.flow.forget(local);
      }
    }
  }

  void holding(Value lock, Span span, Runnable code) {
    m.flow.emit(new Monitor(lock, true), span);
    m.jumps.within(new Cleanup(() -> m.flow.emit(new Monitor(lock, false), span)), code);
  }

  /** A boolean result is returned as a constant on each way, so that a caller can branch there. */
  void returning(TreePath path, @Nullable Tree result) {
    Span span = m.span(path);
    if (result == null) {
      m.jumps.returning(Value.UNKNOWN, span);
    } else if (m.flow.method().result().equals(TypeRef.BOOLEAN)
        && (!isJustRead(result) || m.namedConditions.behind(result).isPresent())) {
      m.conditions.fork(
          new TreePath(path, result),
          () -> m.jumps.returning(Value.ONE, span),
          () -> m.jumps.returning(Value.ZERO, span));
    } else {
      m.jumps.returning(m.value(path, result), span);
    }
  }

  /** Returning a boolean variable is a use of it, and no test. */
  static boolean isJustRead(Tree result) {
    return result instanceof IdentifierTree
        || result instanceof MemberSelectTree
        || result instanceof TypeCastTree;
  }

  private void declare(TreePath path, VariableTree local) {
    if (local.getInitializer() != null) {
      m.bind(path.getParentPath(), local, m.value(path, local.getInitializer()));
    }
  }

  private void loop(
      TreePath path,
      List<Object> counters,
      Consumer<Label> top,
      Tree body,
      Consumer<Label> bottom) {
    List<Object> changing = new ArrayList<>(counters);
    changing.addAll(m.source.assigned(path));
    Label after = new Label();
    Label nextRound = new Label();
    Span span = m.span(path);
    Flow.Loop loop = m.flow.openLoop(changing, span);
    top.accept(after);
    m.jumps.within(new Exit(path.getLeaf(), after, nextRound), () -> m.run(path, body));
    m.flow.place(nextRound, span);
    bottom.accept(after);
    m.flow.closeLoop(loop);
    m.flow.place(after, span);
  }

  private void goOnIf(TreePath path, @Nullable Tree condition, Label otherwise) {
    if (condition != null) {
      Label onward = new Label();
      m.test(path, condition, onward, otherwise);
      m.flow.place(onward, m.source.span(condition));
    }
  }

  private void forEach(TreePath path, EnhancedForLoopTree loop) {
    TreePath source = new TreePath(path, loop.getExpression());
    Value items = m.expressions.lower(source);
    TypeRef type = m.source.type(source);
    Span span = m.span(source);
    Object counter = new Object();
    m.flow.set(counter, Value.ZERO);
    Consumer<Label> next =
        after -> {
          Value item;
          if (type.isArray()) {
            Value index = m.flow.forget(counter);
            Value length = m.flow.load(new FieldOf(items, FieldRef.LENGTH), TypeRef.INT, span);
            Label onward = new Label();
            m.flow.branch(Folding.apply(Operator.LESS, index, length), span, onward, after);
            m.flow.place(onward, span);
            item = m.flow.load(new ElementOf(items, index), type.element(), span);
            m.flow.set(counter, Folding.apply(Operator.ADD, index, Value.ONE));
          } else {
            item = m.calls.implicit(items, type, "iterator", span);
            m.flow.mayJump(after, span);
          }
          m.bind(path, loop.getVariable(), item);
        };
    loop(
        path,
        type.isArray() ? List.of(counter) : List.of(),
        next,
        loop.getStatement(),
        after -> {});
    m.flow.forget(counter);
  }

  private void breaking(@Nullable Name label) {
    m.jumps
        .find(
            tree ->
                label == null ? isLoop(tree) || tree instanceof SwitchTree : hasLabel(tree, label))
        .ifPresent(exit -> m.jumps.leave(exit, exit.after()));
  }

  private void continuing(@Nullable Name label) {
    Optional<Exit> loop =
        label == null
            ? m.jumps.find(Statements::isLoop)
            : m.jumps
                .find(tree -> hasLabel(tree, label))
                .flatMap(labelled -> m.jumps.find(unlabelled(labelled.tree())::equals));
    loop.ifPresent(
        exit -> m.jumps.leave(exit, Objects.requireNonNullElse(exit.nextRound(), exit.after())));
  }

  private static Tree unlabelled(Tree tree) {
    return tree instanceof LabeledStatementTree labelled
        ? unlabelled(labelled.getStatement())
        : tree;
  }

  private static boolean hasLabel(Tree tree, Name label) {
    return tree instanceof LabeledStatementTree labelled
        && labelled.getLabel().contentEquals(label);
  }

  private static boolean isLoop(Tree tree) {
    return tree.getKind().name().endsWith("_LOOP");
  }

  private void attempt(TreePath path, TryTree tree) {
    if (tree.getFinallyBlock() == null) {
      catching(path, tree);
    } else {
      m.jumps.within(
          new Cleanup(() -> m.run(path, tree.getFinallyBlock())), () -> catching(path, tree));
    }
  }

  private void catching(TreePath path, TryTree tree) {
    if (tree.getCatches().isEmpty()) {
      withResources(path, tree, 0);
      return;
    }
    Label thrown = new Label();
    Label after = new Label();
    m.jumps.within(new Handler(thrown), () -> withResources(path, tree, 0));
    int left = tree.getCatches().size();
    for (CatchTree handler : tree.getCatches()) {
      TreePath handlerPath = new TreePath(path, handler);
      m.flow.jump(after);
      m.flow.place(thrown, m.span(handlerPath));
      thrown = new Label();
      if (--left > 0) {
        m.flow.mayJump(thrown, m.span(handlerPath));
      }
      m.bind(handlerPath, handler.getParameter(), Value.UNKNOWN);
      m.run(handlerPath, handler.getBlock());
    }
    m.flow.place(after, m.span(path));
  }

  private void withResources(TreePath path, TryTree tree, int opened) {
    if (opened == tree.getResources().size()) {
      m.run(path, tree.getBlock());
      return;
    }
    TreePath resource = new TreePath(path, tree.getResources().get(opened));
    Value value;
    if (resource.getLeaf() instanceof VariableTree local && local.getInitializer() != null) {
      value = m.value(resource, local.getInitializer());
      m.bind(path, local, value);
    } else {
      value = m.expressions.lower(resource);
    }
    m.jumps.within(
        new Cleanup(
            () -> m.calls.implicit(value, m.source.type(resource), "close", m.span(resource))),
        () -> withResources(path, tree, opened + 1));
  }
}
