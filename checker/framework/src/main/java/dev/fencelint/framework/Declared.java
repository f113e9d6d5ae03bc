package dev.fencelint.framework;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import dev.fencelint.link.Contract;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.checkerframework.javacutil.ElementUtils;
import org.checkerframework.javacutil.TreeUtils;

/** Reads the contracts on declarations, inherited ones included. They match by simple name. */
final class Declared {
  private final ProcessingEnvironment environment;
  private final Map<ExecutableElement, Set<? extends ExecutableElement>> overridden =
      new HashMap<>();

  Declared(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  static boolean isOn(Element element, Contract contract) {
    return element.getAnnotationMirrors().stream()
        .anyMatch(
            each ->
                each.getAnnotationType()
                    .asElement()
                    .getSimpleName()
                    .contentEquals(contract.annotation()));
  }

  /** Whether an expression names a {@code @Published} field. */
  static boolean namesPublished(ExpressionTree tree) {
    ExpressionTree name = TreeUtils.withoutParens(tree);
    return (name instanceof IdentifierTree || name instanceof MemberSelectTree)
        && TreeUtils.elementFromTree(name) instanceof VariableElement field
        && isOn(field, Contract.PUBLISHED);
  }

  Set<? extends ExecutableElement> overriddenBy(ExecutableElement method) {
    return overridden.computeIfAbsent(
        method, any -> ElementUtils.getOverriddenMethods(method, environment.getTypeUtils()));
  }

  /**
   * An override may promise more, so a result is unacquired only if every declaration allows it.
   */
  boolean returnsUnacquired(ExecutableElement method) {
    return isOn(method, Contract.UNACQUIRED)
        || (!overriddenBy(method).isEmpty()
            && overriddenBy(method).stream().allMatch(this::returnsUnacquired));
  }

  /** Parameters count from 0. */
  boolean takesUnacquired(ExecutableElement method, int index) {
    return index >= 0
        && index < method.getParameters().size()
        && withOverridden(method)
            .anyMatch(each -> isOn(each.getParameters().get(index), Contract.UNACQUIRED));
  }

  /** One that returns a value orders only its own load, and none of its caller's. */
  boolean isFence(ExecutableElement method) {
    return method.getReturnType().getKind() == TypeKind.VOID
        && withOverridden(method).anyMatch(each -> isOn(each, Contract.ACQUIRES));
  }

  /** The method that a lambda or a method reference implements. */
  ExecutableElement implementedBy(Tree function) {
    return TreeUtils.findFunction(function, environment);
  }

  private Stream<ExecutableElement> withOverridden(ExecutableElement method) {
    return Stream.concat(Stream.of(method), overriddenBy(method).stream());
  }
}
