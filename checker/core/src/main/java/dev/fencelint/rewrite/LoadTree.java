package dev.fencelint.rewrite;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.repair.Rewriter.Load;
import dev.fencelint.report.Fix.Edit;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * The expression that makes a load.
 *
 * @param shown what the method has for the load: {@code bare}, or the call of a test around it
 * @param bare the access, or the call of its accessor
 * @param value the same, with the cast that gives a handle's result the variable's type
 * @param type the type of {@code value}
 */
record LoadTree(
    SourceText source,
    TreePath shown,
    TreePath bare,
    TreePath value,
    TypeMirror type,
    Span access,
    int strength) {
  /** For a load in an accessor that tests it, the access inside that accessor. */
  static Optional<LoadTree> of(SourceText source, Load load, TypeRef variableType) {
    TreePath bare = source.at(load.yieldsValue() ? load.shown() : load.access()).orElse(null);
    TreePath shown = source.at(load.shown()).orElse(null);
    if (bare == null
        || shown == null
        || !isRead(bare)
        || SourceText.descendants(bare).stream().anyMatch(Locals::isAssigned)) {
      return Optional.empty();
    }
    TreePath outer = bare.getParentPath();
    while (outer.getLeaf() instanceof ParenthesizedTree) {
      outer = outer.getParentPath();
    }
    TypeMirror cast = outer.getLeaf() instanceof TypeCastTree ? source.type(outer) : null;
    TreePath value =
        cast != null && isOnHandle(source, bare) && cannotFail(cast, variableType) ? outer : bare;
    return Optional.ofNullable(source.type(value))
        .map(
            type -> new LoadTree(source, shown, bare, value, type, load.access(), load.strength()));
  }

  /** Whether it gives whatever the variable holds, and so can run before the test. */
  boolean fits(TypeRef variableType, Callables callables) {
    boolean isCall = bare.getLeaf() instanceof MethodInvocationTree;
    return !isCall || (isUnchecked(callables) && (isObject() || cannotFail(type, variableType)));
  }

  /** An accessor may check what the test found. */
  private boolean isUnchecked(Callables callables) {
    return source.at(access).filter(path -> path.getLeaf().equals(bare.getLeaf())).isPresent()
        || callables
            .onlyResult(source.element(bare))
            .filter(result -> source.covers(result.getLeaf(), access))
            .isPresent();
  }

  /** Each use of a wildcard type has a capture of its own. */
  boolean hasTypeOf(LoadTree other, Types types) {
    return types.isSameType(type, other.type)
        || source.of(value.getLeaf()).equals(source.of(other.value.getLeaf()));
  }

  boolean isObject() {
    return type.toString().equals(TypeRef.OBJECT.name());
  }

  /** Whether its place would take a local of any reference type, with the same meaning. */
  boolean takesAnyReference() {
    Tree parent = SourceText.parent(bare);
    if (parent instanceof BinaryTree test) {
      return test.getKind().name().endsWith("EQUAL_TO")
          && (test.getLeftOperand().getKind() == Tree.Kind.NULL_LITERAL
              || test.getRightOperand().getKind() == Tree.Kind.NULL_LITERAL);
    }
    return false;
  }

  /** Whether a cast to a reference type stands around it. */
  boolean isCastToReference() {
    return !value.equals(bare) && !type.getKind().isPrimitive();
  }

  /**
   * Replaces the call of the accessor that tests this load by the test itself, on a local. The
   * accessor must be one return statement, which names nothing else but its class's static members.
   */
  Optional<Edit> inline(String local, Locals locals, Workbench bench) {
    Element method = source.element(shown);
    TreePath result = bench.callables().onlyResult(method).orElse(null);
    if (method == null
        || result == null
        || !source.covers(result.getLeaf(), source.span(value.getLeaf()))
        || !Evaluation.startsWith(result.getParentPath(), value)
        || !bench.types().isSameType(source.type(result), source.type(shown))
        || !bench.scopes().enclosing(shown).stream()
            .filter(TypeElement.class::isInstance)
            .findFirst()
            .equals(Optional.ofNullable(method.getEnclosingElement()))) {
      return Optional.empty();
    }
    Tree test = result.getLeaf();
    boolean portable =
        bench.typeNames().meansTheSameAt(result, shown)
            && SourceText.descendants(result).stream()
                .filter(path -> path.getLeaf() instanceof IdentifierTree)
                .filter(path -> !source.covers(value.getLeaf(), source.span(path.getLeaf())))
                .map(source::element)
                .allMatch(
                    element ->
                        element != null
                            && (element instanceof TypeElement
                                || element.getModifiers().contains(Modifier.STATIC))
                            && !locals.declares(element.getSimpleName()));
    String text =
        source.text().substring(source.start(test), source.start(value.getLeaf()))
            + local
            + source.text().substring(source.end(value.getLeaf()), source.end(test));
    boolean standsAlone = SourceText.parent(shown) instanceof ParenthesizedTree;
    return Optional.of(source.replace(shown.getLeaf(), standsAlone ? text : "(" + text + ")"))
        .filter(any -> portable && text.lines().count() == 1);
  }

  private static boolean isRead(TreePath path) {
    Tree tree = path.getLeaf();
    return (tree instanceof IdentifierTree
            || tree instanceof MemberSelectTree
            || tree instanceof MethodInvocationTree
            || tree instanceof ArrayAccessTree)
        && !(SourceText.parent(path) instanceof ExpressionStatementTree);
  }

  static boolean isOnHandle(SourceText source, TreePath path) {
    Element method = path.getLeaf() instanceof MethodInvocationTree ? source.element(path) : null;
    return method != null && Callables.ownerOf(method).equals(TreeRewriter.VAR_HANDLE);
  }

  private static boolean cannotFail(TypeMirror cast, TypeRef variableType) {
    String name =
        cast instanceof DeclaredType declared ? declared.asElement().toString() : cast.toString();
    return cast.getKind().isPrimitive() || name.equals(variableType.name().replace('$', '.'));
  }
}
