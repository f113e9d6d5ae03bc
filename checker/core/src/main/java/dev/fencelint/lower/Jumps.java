package dev.fencelint.lower;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.Tree;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Event.Throw;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Value;
import dev.fencelint.lower.Flow.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The statements that enclose the point being lowered, and the jumps out of them. */
final class Jumps {
  /** More ways into one handler would add paths but no new facts. */
  private static final int MOST_THROWING_CALLS = 8;

  /** An enclosing construct that matters to a jump. */
  sealed interface Scope {}

  /** A loop, switch, labelled statement or inlined lambda; only a loop has a next round. */
  record Exit(Tree tree, Label after, @Nullable Label nextRound) implements Scope {}

  /** Code that runs on each way out: a {@code finally} block, or a monitor's exit. */
  record Cleanup(Runnable lowering) implements Scope {}

  record Handler(Label entry) implements Scope {}

  private final Flow flow;
  private List<Scope> scopes = new ArrayList<>();

  /** Set in the clean-ups of a call that throws, whose own calls would multiply the paths. */
  private boolean unwinding;

  Jumps(Flow flow) {
    this.flow = flow;
  }

  void within(Scope scope, Runnable lowering) {
    scopes.add(scope);
    lowering.run();
    scopes.remove(scopes.size() - 1);
    if (scope instanceof Cleanup cleanup) {
      cleanup.lowering().run();
    }
  }

  /** The innermost exit whose tree matches. */
  Optional<Exit> find(Predicate<Tree> wanted) {
    for (int i = scopes.size() - 1; i >= 0; i--) {
      if (scopes.get(i) instanceof Exit exit && wanted.test(exit.tree())) {
        return Optional.of(exit);
      }
    }
    return Optional.empty();
  }

  void leave(Exit exit, Label to) {
    unwind(scopes.lastIndexOf(exit) + 1, handler -> {});
    flow.jump(to);
  }

  void returning(Value value, Span span) {
    Optional<Exit> lambda = find(LambdaExpressionTree.class::isInstance);
    if (lambda.isPresent()) {
      flow.set(lambda.get().tree(), value);
      leave(lambda.get(), lambda.get().after());
    } else {
      unwind(0, handler -> {});
      flow.end(new Return(value), span);
    }
  }

  void throwing(Span span) {
    unwind(0, handler -> flow.mayJump(handler.entry(), span));
    flow.end(new Throw(), span);
  }

  /** Lets the call that comes next go to the nearest handler instead. */
  void mayThrow(Span span) {
    for (int i = scopes.size() - 1; i >= 0; i--) {
      if (scopes.get(i) instanceof Handler handler) {
        if (handler.entry().arrivals() < MOST_THROWING_CALLS && flow.isLive()) {
          mayThrowTo(handler, i + 1, span);
        }
        return;
      }
    }
  }

  /**
   * As {@link #mayThrow}, for a step that seldom throws: only a handler that nothing leads to yet
   * needs it.
   */
  void mayFault(Span span) {
    for (int i = scopes.size() - 1; i >= 0; i--) {
      if (scopes.get(i) instanceof Handler handler) {
        if (handler.entry().arrivals() == 0) {
          mayThrow(span);
        }
        return;
      }
    }
  }

  private void mayThrowTo(Handler handler, int depth, Span span) {
    if (scopes.subList(depth, scopes.size()).stream().noneMatch(Cleanup.class::isInstance)) {
      flow.mayJump(handler.entry(), span);
    } else if (!unwinding) {
      Label thrown = new Label();
      Label onward = new Label();
      flow.branch(Value.UNKNOWN, span, thrown, onward);
      flow.place(thrown, span);
      unwinding = true;
      unwind(depth, inner -> {});
      unwinding = false;
      flow.jump(handler.entry());
      flow.place(onward, span);
    }
  }

  private void unwind(int depth, Consumer<Handler> atHandler) {
    List<Scope> all = scopes;
    for (int i = all.size() - 1; i >= depth; i--) {
      if (all.get(i) instanceof Cleanup cleanup) {
        scopes = new ArrayList<>(all.subList(0, i));
        cleanup.lowering().run();
      } else if (all.get(i) instanceof Handler handler) {
        atHandler.accept(handler);
      }
    }
    scopes = all;
  }
}
