package dev.fencelint.lower;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Value;
import dev.fencelint.lower.Flow.Label;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;

/**
 * Lowers the library calls that run a closure before they return. A stream or an optional stands
 * for one of its elements, and is null where it has none, so that one stage's test guards the next.
 */
final class Stages {
  private static final Pattern PIPELINES =
      Pattern.compile("java\\.util\\.(Optional\\w*|stream\\.\\w*Stream)");
  private static final Pattern COLLECTIONS =
      Pattern.compile(
          "java\\.(lang\\.Iterable|util\\.(concurrent\\.)?\\w*(Map|List|Set|Collection|Iterator|Queue|Deque))");

  private final MethodLowering m;

  /**
   * What the mapping stages of streams give: a null that they pass on is an element like any other.
   */
  private final Set<Value> mapped = new HashSet<>();

  Stages(MethodLowering m) {
    this.m = m;
  }

  static boolean runsAtOnce(MethodRef method) {
    String owner = method.owner().name();
    return !method.is(Trait.STATIC)
        && (PIPELINES.matcher(owner).matches()
            || (COLLECTIONS.matcher(owner).matches() && !takesElements(method)));
  }

  /** A closure that is added to a collection is an element like any other. */
  private static boolean takesElements(MethodRef method) {
    return method.parameters().stream()
        .noneMatch(type -> type.name().startsWith("java.util.function."));
  }

  /**
   * Lowers one closure of a call, and gives what the next stage gets, if the call has a next stage.
   */
  Optional<Value> run(Call call, TreePath closure) {
    Span span = m.span(closure);
    boolean isPipeline = PIPELINES.matcher(call.method().owner().name()).matches();
    boolean passesOn = isPipeline && PIPELINES.matcher(call.method().result().name()).matches();
    String stage = call.method().name();
    Value element =
        isPipeline
            ? call.receiver()
            : m.calls.implicit(call.receiver(), call.receiverType(), "iterator", span);
    Label after = new Label();
    Label present = new Label();
    m.flow.set(closure, Value.NULL);
    boolean needsElement =
        isPipeline
            && !mapped.contains(element)
            && !stage.startsWith("or")
            && !stage.endsWith("OrElse");
    m.flow.branch(
        needsElement ? Folding.apply(Operator.EQUAL, element, Value.NULL) : Value.UNKNOWN,
        span,
        after,
        present);
    m.flow.place(present, span);
    Value result = m.closures.run(closure, element);
    boolean filters = stage.equals("filter") || stage.equals("takeWhile");
    boolean maps = stage.startsWith("map") && !stage.startsWith("mapMulti");
    if (filters) {
      Label passed = new Label();
      m.flow.branch(result, span, passed, after);
      m.flow.place(passed, span);
    }
    m.flow.set(closure, maps ? result : element);
    m.flow.place(after, span);
    Value next = m.flow.forget(closure);
    if (maps && call.method().owner().name().endsWith("Stream")) {
      mapped.add(next);
    }
    return passesOn && (filters || maps) ? Optional.of(next) : Optional.empty();
  }

  /** Whether a call is on a stream that an earlier call of the same chain made parallel. */
  boolean isParallel(TreePath call) {
    TreePath link = call;
    while (link.getLeaf() instanceof MethodInvocationTree invocation
        && invocation.getMethodSelect() instanceof MemberSelectTree select) {
      TreePath member = new TreePath(link, select);
      if (m.source.element(member) instanceof ExecutableElement method
          && m.calls.roleOf(method) == Role.PARALLEL) {
        return true;
      }
      link = new TreePath(member, select.getExpression());
    }
    return false;
  }
}
