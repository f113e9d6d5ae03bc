package dev.fencelint.lower;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Unknown;
import dev.fencelint.lower.Flow.Label;
import dev.fencelint.lower.Jumps.Exit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Lowers lambdas and method references, and finds what they and inner classes capture. */
final class Closures {
  private final MethodLowering m;

  Closures(MethodLowering m) {
    this.m = m;
  }

  static boolean isClosure(Tree tree) {
    return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
  }

  /** A lambda or method reference that runs at some other time. */
  Value create(TreePath path) {
    Map<FieldRef, Value> captures = new LinkedHashMap<>();
    MethodRef body;
    if (path.getLeaf() instanceof MemberReferenceTree reference) {
      Value bound = m.value(path, reference.getQualifierExpression());
      if (!(m.source.element(path) instanceof ExecutableElement method)
          || method.getKind() == ElementKind.CONSTRUCTOR) {
        return m.flow.emit(new New(TypeRef.UNKNOWN), m.span(path));
      }
      FieldRef outer = FieldRef.outer(m.flow.method().owner());
      boolean isKnown = isKnownEverywhere(bound);
      FieldRef name = isKnown ? outer : m.file.captured(reference, "the receiver", TypeRef.OBJECT);
      if (!isKnown || root(bound).equals(Value.THIS)) {
        captures.put(name, isKnown ? Value.THIS : bound);
      }
      Value receiver = isKnown ? bound : new FinalField(Value.NULL, name);
      int count = method.getParameters().size() + (isUnbound(path, method) ? 1 : 0);
      body =
          m.file.addLambda(
              path,
              m.flow.method(),
              List.of(),
              inner -> {
                List<Value> arguments =
                    Stream.generate(inner.places::nextParameter).limit(count).toList();
                inner.jumps.returning(
                    inner.closures.invoke(path, method, receiver, arguments), inner.span(path));
              });
    } else {
      LambdaExpressionTree lambda = (LambdaExpressionTree) path.getLeaf();
      captures.putAll(capturedBy(path));
      body =
          m.file.addLambda(
              path,
              m.flow.method(),
              lambda.getParameters(),
              inner -> {
                if (lambda.getBody() instanceof ExpressionTree result) {
                  inner.statements.returning(path, result);
                } else {
                  inner.run(path, lambda.getBody());
                }
              });
    }
    return m.flow.emit(new New(TypeRef.UNKNOWN, body, captures), m.span(path));
  }

  /** Lowers a closure where it stands, with the given last argument, and gives its result. */
  Value run(TreePath path, Value argument) {
    if (path.getLeaf() instanceof MemberReferenceTree reference) {
      Value bound = m.value(path, reference.getQualifierExpression());
      return m.source.element(path) instanceof ExecutableElement method
              && method.getKind() != ElementKind.CONSTRUCTOR
              && method.getParameters().size() + (isUnbound(path, method) ? 1 : 0) == 1
          ? invoke(path, method, bound, List.of(argument))
          : Value.UNKNOWN;
    }
    LambdaExpressionTree lambda = (LambdaExpressionTree) path.getLeaf();
    int left = lambda.getParameters().size();
    for (VariableTree parameter : lambda.getParameters()) {
      m.bind(path, parameter, --left == 0 ? argument : m.places.nextParameter());
    }
    Label after = new Label();
    m.jumps.within(
        new Exit(lambda, after, null),
        () -> {
          if (lambda.getBody() instanceof ExpressionTree result) {
            m.flow.set(lambda, m.value(path, result));
          } else {
            m.run(path, lambda.getBody());
          }
        });
    m.flow.place(after, m.span(path));
    return m.flow.forget(lambda);
  }

  /** What a new object of a class takes from the code that makes it. */
  Map<FieldRef, Value> capturedByObject(
      TreePath creation, TypeElement type, @Nullable Value qualifier) {
    Map<FieldRef, Value> captures = new LinkedHashMap<>();
    TreePath declaration = m.file.localClass(type);
    if (declaration != null) {
      captures.putAll(capturedBy(declaration));
    }
    Element inner = type;
    while (!inner.getModifiers().contains(Modifier.STATIC) && inner.getEnclosingElement() != null) {
      inner = inner.getEnclosingElement();
      if (inner instanceof TypeElement outer) {
        TypeRef name = m.source.symbols().type(outer);
        captures.put(
            FieldRef.outer(name),
            qualifier != null && captures.isEmpty()
                ? qualifier
                : m.places.instanceOf(name, creation));
      }
    }
    return captures;
  }

  private Map<FieldRef, Value> capturedBy(TreePath code) {
    Map<FieldRef, Value> captures = new LinkedHashMap<>();
    Set<Element> own = new HashSet<>();
    boolean isLambda = code.getLeaf() instanceof LambdaExpressionTree;
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitVariable(VariableTree declaration, @Nullable Void unused) {
        own.add(m.source.element(getCurrentPath()));
        return super.visitVariable(declaration, null);
      }

      @Override
      public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
        Element element = m.source.element(getCurrentPath());
        if (element instanceof VariableElement local && !local.getKind().isField()) {
          if (!own.contains(local)) {
            captures.put(m.file.captured(local), m.places.local(local).read());
          }
        } else if (isLambda && element != null && needsInstance(element)) {
          captures.put(FieldRef.outer(m.flow.method().owner()), Value.THIS);
        }
        return null;
      }
    }.scan(code, null);
    return captures;
  }

  /** {@code this} and {@code super} are fields to javac. */
  private static boolean needsInstance(Element named) {
    return !named.getModifiers().contains(Modifier.STATIC)
        && named.getEnclosingElement() instanceof TypeElement;
  }

  private Value invoke(
      TreePath reference, ExecutableElement method, Value bound, List<Value> arguments) {
    boolean unbound = isUnbound(reference, method);
    return m.calls.referenced(
        m.source.symbols().method(method),
        unbound ? arguments.get(0) : bound,
        m.source.receiverType(qualifier(reference)),
        arguments.subList(unbound ? 1 : 0, arguments.size()),
        m.span(reference));
  }

  private boolean isUnbound(TreePath reference, ExecutableElement method) {
    return !method.getModifiers().contains(Modifier.STATIC)
        && m.source.element(qualifier(reference)) instanceof TypeElement;
  }

  private static TreePath qualifier(TreePath reference) {
    return new TreePath(
        reference, ((MemberReferenceTree) reference.getLeaf()).getQualifierExpression());
  }

  /** Whether a value means the same in every body of the class. */
  private static boolean isKnownEverywhere(Value value) {
    Value root = root(value);
    return root.equals(Value.THIS) || root instanceof Constant || root instanceof Unknown;
  }

  private static Value root(Value value) {
    return value instanceof FinalField held && !held.field().is(Trait.CAPTURED)
        ? root(held.holder())
        : value;
  }
}
