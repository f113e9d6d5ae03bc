package dev.fencelint.lower;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Lowers calls, constructions, lambdas and method references. */
final class Calls {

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
    Value outer =
        tree.getEnclosingExpression() == null ? null : m.value(path, tree.getEnclosingExpression());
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
    Map<FieldRef, Value> captures =
        m.source.element(path) instanceof ExecutableElement element
                && element.getEnclosingElement() instanceof TypeElement type
                && type.getNestingKind().isNested()
            ? m.closures.capturedByObject(path, type, outer)
            : Map.of();
    Value object = m.flow.emit(new New(constructor.owner(), null, captures), span);
    m.flow.emit(
        new Call(constructor, Role.NONE, object, constructor.owner(), arguments, false, false),
        span);
    return object;
  }

  /** The call that a method reference makes. */
  Value referenced(
      MethodRef method, Value receiver, TypeRef type, List<Value> arguments, Span span) {
    boolean isStatic = method.is(Trait.STATIC);
    Call call =
        new Call(
            method, Role.NONE, isStatic ? Value.NULL : receiver, type, arguments, !isStatic, false);
    return emit(call, method.parameters(), method.result(), span);
  }

  Role roleOf(ExecutableElement element) {
    MethodRef method = m.source.symbols().method(element);
    return meaning(method, method.owner()) instanceof Library.Plays plays
        ? plays.role()
        : Role.NONE;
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

  /** Of an assertion, which may be off, only what it may claim about locks and threads counts. */
  void asserted(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof ParenthesizedTree || tree instanceof BinaryTree) {
      SourceTrees.children(tree).forEach(child -> asserted(new TreePath(path, child)));
    } else if (tree instanceof MethodInvocationTree call) {
      MethodRef method = MethodRef.implicit(TypeRef.UNKNOWN, "assert");
      Role role = Role.NONE;
      if (m.source.element(path) instanceof ExecutableElement element) {
        method = m.source.symbols().method(element);
        role = roleOf(element);
      } else if (call.getMethodSelect() instanceof MemberSelectTree member) {
        method = MethodRef.implicit(TypeRef.UNKNOWN, member.getIdentifier().toString());
        role = meaning(method, method.owner()) instanceof Library.Plays plays ? plays.role() : role;
      }
      if (role == Role.HOLDS_LOCK || role == Role.IS_LOCKED) {
        invoke(path, false);
      } else if (role == Role.CURRENT_THREAD
          || role == Role.ON_THREAD
          || (role == Role.NONE
              && method.result().equals(TypeRef.BOOLEAN)
              && !method.owner().isPlatform())) {
        Role claim = role == Role.NONE ? Role.ASSERTED : Role.ON_THREAD;
        m.flow.emit(
            new Call(method, claim, Value.UNKNOWN, method.owner(), List.of(), false, false),
            m.span(path));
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
    Optional<Value> nextStage = Optional.empty();
    for (ExpressionTree tree : trees) {
      TreePath argument = new TreePath(path, tree);
      if (Closures.isClosure(tree) && Stages.runsAtOnce(callee.method())) {
        // Other threads may run the stage: they start after this point, and end before the call
        // does.
        boolean parallel = m.stages.isParallel(path);
        exchangeIf(parallel, callee, path);
        nextStage = m.stages.run(callee, argument);
        exchangeIf(parallel, callee, path);
        arguments.add(Value.UNKNOWN);
      } else {
        arguments.add(m.expressions.lower(argument));
      }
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
    return nextStage.orElseGet(() -> emit(call, types, resultType(path), m.span(path)));
  }

  private void exchangeIf(boolean parallel, Call stage, TreePath path) {
    if (parallel) {
      m.flow.emit(
          new Call(
              stage.method(),
              Role.TRADE,
              Value.UNKNOWN,
              stage.receiverType(),
              List.of(),
              false,
              false),
          m.span(path));
    }
  }

  private Value emit(Call call, List<TypeRef> argumentTypes, TypeRef resultType, Span span) {
    Library.Meaning meaning = meaning(call.method(), call.receiverType());
    if (meaning instanceof Library.Plays plays) {
      m.jumps.mayThrow(span);
      // A collection's own code is no library to itself.
      TypeRef owner = call.method().owner();
      if (plays.isOfCollection()
          && call.receiver().equals(Value.THIS)
          && (!owner.isPlatform() || owner.sharesPackageWith(m.flow.method().owner()))) {
        meaning = new Library.Plays(Role.NONE);
      }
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
