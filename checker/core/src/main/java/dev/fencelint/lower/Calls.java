package dev.fencelint.lower;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.lower.Flow.Label;
import dev.fencelint.lower.Jumps.Exit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;

/** Lowers calls, constructions, lambdas and method references. */
final class Calls {
  /** Library types whose methods run a lambda on the calling thread, before they return. */
  private static final Pattern RUNS_LAMBDAS_AT_ONCE =
      Pattern.compile(
          "java\\.(lang\\.Iterable|util\\.(\\w*(Map|List|Set|Collection|Iterator)|Optional\\w*|stream\\..*|concurrent\\.\\w*Map))");

  private final MethodLowering m;

  Calls(MethodLowering m) {
    this.m = m;
  }

  Value invoke(TreePath path, boolean tested) {
    MethodInvocationTree tree = (MethodInvocationTree) path.getLeaf();
    TreePath select = new TreePath(path, tree.getMethodSelect());
    Call callee = callee(select, tested);
    MethodRef method = callee.method();
    Optional<FieldRef> component = recordComponent(method);
    if (component.isPresent()) {
      return m.flow.load(
          new FieldOf(callee.receiver(), component.get()), method.result(), m.span(path));
    }
    Value result = call(path, callee, tree.getArguments());
    if (method.isConstructor() && !method.owner().equals(m.flow.method().owner())) {
      initializeFields(m.span(path));
    }
    return result;
  }

  Value construct(TreePath path) {
    NewClassTree tree = (NewClassTree) path.getLeaf();
    if (tree.getEnclosingExpression() != null) {
      m.value(path, tree.getEnclosingExpression());
    }
    if (tree.getClassBody() != null) {
      m.file.addClass(new TreePath(path, tree.getClassBody()));
    }
    List<Value> arguments =
        tree.getArguments().stream().map(argument -> m.value(path, argument)).toList();
    MethodRef constructor =
        m.source.element(path) instanceof ExecutableElement element
            ? m.source.symbols().method(element)
            : MethodRef.implicit(m.source.type(path), MethodRef.CONSTRUCTOR);
    Span span = m.span(path);
    m.jumps.mayThrow(span);
    Value object = m.flow.emit(new New(constructor.owner()), span);
    m.flow.emit(
        new Call(constructor, Role.NONE, object, constructor.owner(), arguments, false, false),
        span);
    return object;
  }

  /** A lambda or method reference that runs at some other time. */
  Value closure(TreePath path) {
    if (path.getLeaf() instanceof MemberReferenceTree reference) {
      m.value(path, reference.getQualifierExpression());
      if (m.source.element(path) instanceof ExecutableElement method) {
        m.file.addReference(m.source.symbols().method(method));
      }
    } else {
      m.file.addLambda(path, m.flow.method());
    }
    return m.flow.emit(new New(TypeRef.UNKNOWN), m.span(path));
  }

  /** A call that the language makes, with no arguments. */
  Value implicit(Value receiver, TypeRef type, String name, Span span) {
    MethodRef method = MethodRef.implicit(type, name);
    return emit(
        new Call(method, Role.NONE, receiver, type, List.of(), true, false),
        List.of(),
        TypeRef.VOID,
        span);
  }

  /** Of an assertion, which may be off, only a claim that a lock is held counts. */
  void assertedLocks(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof ParenthesizedTree || tree instanceof BinaryTree) {
      SourceTrees.children(tree).forEach(child -> assertedLocks(new TreePath(path, child)));
    } else if (tree instanceof MethodInvocationTree
        && m.source.element(path) instanceof ExecutableElement element) {
      MethodRef method = m.source.symbols().method(element);
      if (meaning(method, method.owner()).equals(new Library.Plays(Role.HOLDS_LOCK))) {
        invoke(path, false);
      }
    }
  }

  /** The method and evaluated receiver of a call, with no arguments yet. */
  private Call callee(TreePath select, boolean tested) {
    MethodRef resolved =
        m.source.element(select) instanceof ExecutableElement element
            ? m.source.symbols().method(element)
            : null;
    boolean isStatic = resolved != null && resolved.is(Trait.STATIC);
    if (select.getLeaf() instanceof MemberSelectTree member) {
      TreePath qualifier = new TreePath(select, member.getExpression());
      TypeRef type = m.source.receiverType(qualifier);
      Value receiver = isStatic ? Value.NULL : m.expressions.lower(qualifier);
      MethodRef method =
          resolved != null ? resolved : MethodRef.implicit(type, member.getIdentifier().toString());
      return new Call(
          method,
          Role.NONE,
          receiver,
          type,
          List.of(),
          !isStatic && !isSuper(member.getExpression()),
          tested);
    }
    if (resolved == null) {
      MethodRef method = MethodRef.implicit(TypeRef.UNKNOWN, select.getLeaf().toString());
      if (isSuper(select.getLeaf())) {
        initializeFields(m.span(select));
      }
      return new Call(method, Role.NONE, Value.UNKNOWN, TypeRef.UNKNOWN, List.of(), false, tested);
    }
    Value receiver = isStatic ? Value.NULL : m.places.instanceOf(resolved.owner(), select);
    TypeRef type = receiver.equals(Value.THIS) ? m.flow.method().owner() : resolved.owner();
    return new Call(
        resolved,
        Role.NONE,
        receiver,
        type,
        List.of(),
        !isStatic && !resolved.isConstructor(),
        tested);
  }

  private Value call(TreePath path, Call callee, List<? extends ExpressionTree> trees) {
    List<Value> arguments = new ArrayList<>();
    List<TypeRef> types = new ArrayList<>();
    for (ExpressionTree tree : trees) {
      TreePath argument = new TreePath(path, tree);
      boolean runsNow =
          tree instanceof LambdaExpressionTree
              && RUNS_LAMBDAS_AT_ONCE.matcher(callee.method().owner().name()).matches();
      arguments.add(runsNow ? inline(argument) : m.expressions.lower(argument));
      types.add(m.source.type(argument));
    }
    Call call =
        new Call(
            callee.method(),
            Role.NONE,
            callee.receiver(),
            callee.receiverType(),
            arguments,
            callee.virtual(),
            callee.tested());
    return emit(call, types, resultType(path), m.span(path));
  }

  private Value emit(Call call, List<TypeRef> argumentTypes, TypeRef resultType, Span span) {
    Library.Meaning meaning = meaning(call.method(), call.receiverType());
    if (meaning instanceof Library.Plays) {
      m.jumps.mayThrow(span);
    }
    return new Invocation(call, argumentTypes, resultType, span).emit(meaning, m.flow);
  }

  private Library.Meaning meaning(MethodRef method, TypeRef receiver) {
    return m.file.library().meaning(method, () -> m.source.symbols().supertypes(receiver));
  }

  private TypeRef resultType(TreePath call) {
    TreePath use = call.getParentPath();
    while (use.getLeaf() instanceof ParenthesizedTree) {
      use = use.getParentPath();
    }
    if (use.getLeaf() instanceof ExpressionStatementTree) {
      return TypeRef.VOID;
    }
    return m.source.type(use.getLeaf() instanceof TypeCastTree ? use : call);
  }

  /** Lowers a lambda where it stands, as code that may or may not run. */
  private Value inline(TreePath path) {
    LambdaExpressionTree lambda = (LambdaExpressionTree) path.getLeaf();
    Label after = new Label();
    m.flow.mayJump(after, m.span(path));
    lambda.getParameters().forEach(parameter -> m.bind(path, parameter, m.places.nextParameter()));
    m.jumps.within(
        new Exit(lambda, after, null),
        () -> {
          if (lambda.getBody() instanceof ExpressionTree result) {
            m.value(path, result);
          } else {
            m.run(path, lambda.getBody());
          }
        });
    m.flow.place(after, m.span(path));
    return Value.UNKNOWN;
  }

  private void initializeFields(Span span) {
    TypeRef self = m.flow.method().owner();
    MethodRef fields = MethodRef.implicit(self, MethodRef.FIELD_INITIALIZER, Trait.PRIVATE);
    m.flow.emit(new Call(fields, Role.NONE, Value.THIS, self, List.of(), false, false), span);
  }

  private Optional<FieldRef> recordComponent(MethodRef method) {
    if (!method.parameters().isEmpty()
        || method.is(Trait.STATIC)
        || !m.source.symbols().isRecord(method.owner())) {
      return Optional.empty();
    }
    return m.source.symbols().info(method.owner()).stream()
        .flatMap(info -> info.fields().stream())
        .filter(field -> !field.is(Trait.STATIC) && field.name().equals(method.name()))
        .findFirst();
  }

  private static boolean isSuper(Tree tree) {
    return (tree instanceof IdentifierTree name && name.getName().contentEquals("super"))
        || (tree instanceof MemberSelectTree select
            && select.getIdentifier().contentEquals("super"));
  }
}
