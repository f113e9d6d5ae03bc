package dev.fencelint.rewrite;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import dev.fencelint.report.Fix.Edit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Makes a call go to another method of the same class, which takes and gives the same types. */
final class Renaming {
  private final Workbench bench;
  private final SourceText source;
  private final TreePath call;
  private final ExpressionTree select;
  private final ExecutableElement called;
  private final TypeElement owner;

  private Renaming(Workbench bench, TreePath call, ExecutableElement called, TypeElement owner) {
    this.bench = bench;
    this.source = bench.source();
    this.call = call;
    this.select = ((MethodInvocationTree) call.getLeaf()).getMethodSelect();
    this.called = called;
    this.owner = owner;
  }

  static Optional<Renaming> of(Workbench bench, TreePath call) {
    if (call.getLeaf() instanceof MethodInvocationTree
        && bench.source().element(call) instanceof ExecutableElement called
        && called.getEnclosingElement() instanceof TypeElement owner) {
      return Optional.of(new Renaming(bench, call, called, owner));
    }
    return Optional.empty();
  }

  TypeElement owner() {
    return owner;
  }

  /** The methods that could stand in the call, as far as types and access go. */
  Stream<ExecutableElement> alternatives() {
    return ElementFilter.methodsIn(bench.elements().getAllMembers(owner)).stream()
        // javac gives each call of a handle's method a signature of its own.
        .filter(method -> LoadTree.isOnHandle(source, call) || fits(method));
  }

  List<Edit> to(String name) {
    ExecutableElement wanted =
        alternatives()
            .filter(it -> it.getSimpleName().contentEquals(name))
            .findFirst()
            .orElse(null);
    String old = called.getSimpleName().toString();
    int end = source.end(select);
    // The name may be written with Unicode escapes.
    if (wanted == null || !source.text().startsWith(old, end - old.length())) {
      return List.of();
    }
    return spelling(wanted).map(it -> source.replace(end - old.length(), end, it)).stream()
        .toList();
  }

  private Optional<String> spelling(ExecutableElement wanted) {
    String name = wanted.getSimpleName().toString();
    if (select instanceof MemberSelectTree qualified) {
      TypeMirror type =
          source.type(new TreePath(new TreePath(call, select), qualified.getExpression()));
      Element receiver = type == null ? null : bench.types().asElement(bench.types().erasure(type));
      return Optional.of(name)
          .filter(any -> receiver != null && picks(methods(receiver, name), wanted));
    }
    // A bare name goes to the innermost class with a method of that name, and then to the imports.
    List<Element> inScope =
        bench.scopes().enclosing(call).stream()
            .map(type -> methods(type, name))
            .filter(methods -> !methods.isEmpty())
            .findFirst()
            .orElseGet(() -> bench.scopes().staticImports(name).toList());
    if (picks(inScope, wanted) && (isStatic(wanted) || hasSameReceiver(name))) {
      return Optional.of(name);
    }
    return isStatic(wanted) && picks(methods(owner, name), wanted)
        ? bench.typeNames().asQualifier(owner, call).map(type -> type + "." + name)
        : Optional.empty();
  }

  private boolean hasSameReceiver(String name) {
    String old = called.getSimpleName().toString();
    return bench.scopes().enclosing(call).stream()
        .filter(type -> !methods(type, name).isEmpty() || !methods(type, old).isEmpty())
        .limit(1)
        .allMatch(type -> !methods(type, name).isEmpty() && !methods(type, old).isEmpty());
  }

  private List<Element> methods(Element type, String name) {
    return bench
        .scopes()
        .members(type)
        .filter(it -> it instanceof ExecutableElement && it.getSimpleName().contentEquals(name))
        .toList();
  }

  /** Whether overload resolution has no choice but the wanted method, or one that overrides it. */
  private boolean picks(List<Element> candidates, ExecutableElement wanted) {
    List<ExecutableElement> rivals =
        ElementFilter.methodsIn(candidates).stream()
            .filter(it -> it.getParameters().size() == wanted.getParameters().size())
            .toList();
    return !rivals.isEmpty()
        && rivals.stream()
            .allMatch(
                it ->
                    it.equals(wanted)
                        || (it.getEnclosingElement() instanceof TypeElement heir
                            && bench.elements().overrides(it, wanted, heir)));
  }

  private boolean fits(ExecutableElement method) {
    Types types = bench.types();
    ExecutableType one = (ExecutableType) called.asType();
    ExecutableType other = (ExecutableType) method.asType();
    return isStatic(method) == isStatic(called)
        && method.isVarArgs() == called.isVarArgs()
        && method.getThrownTypes().isEmpty()
        && called.getThrownTypes().isEmpty()
        && types.isSubsignature(one, other)
        && types.isSubsignature(other, one)
        && hasSameResult(one, other)
        && isAccessible(method)
        && (bench.elements().isDeprecated(called) || !bench.elements().isDeprecated(method));
  }

  /** The type variables of two generic methods are different ones, even where they match. */
  private boolean hasSameResult(ExecutableType one, ExecutableType other) {
    List<? extends TypeVariable> variables = one.getTypeVariables();
    TypeMirror result = one.getReturnType();
    return result.getKind() == other.getReturnType().getKind()
        && (result.toString().equals(other.getReturnType().toString())
            || IntStream.range(0, variables.size())
                .anyMatch(
                    i ->
                        bench.types().isSameType(variables.get(i), result)
                            && bench
                                .types()
                                .isSameType(
                                    other.getTypeVariables().get(i), other.getReturnType())));
  }

  private boolean isAccessible(ExecutableElement method) {
    Set<Modifier> modifiers = method.getModifiers();
    if (modifiers.contains(Modifier.PRIVATE)) {
      return source.declarationOf(method).isPresent();
    }
    return modifiers.contains(Modifier.PUBLIC)
        || bench.typeNames().isInOwnPackage(owner)
        || (modifiers.contains(Modifier.PROTECTED)
            && called.getModifiers().contains(Modifier.PROTECTED));
  }

  private static boolean isStatic(Element method) {
    return method.getModifiers().contains(Modifier.STATIC);
  }
}
