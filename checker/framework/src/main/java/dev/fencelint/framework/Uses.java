package dev.fencelint.framework;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import org.checkerframework.javacutil.ElementUtils;
import org.checkerframework.javacutil.TreePathUtil;
import org.checkerframework.javacutil.TreeUtils;
import org.checkerframework.javacutil.TypesUtils;
import org.jspecify.annotations.Nullable;

/** Lists the uses that an unacquired value may be put to. Every other use is a fault. */
final class Uses {
  private static final Optional<String> FINE = Optional.empty();
  private static final Optional<String> FOLLOWED = Optional.of("followed");
  private static final Optional<String> ESCAPES = Optional.of("escapes");

  private final UnacquiredTypes types;

  Uses(UnacquiredTypes types) {
    this.types = types;
  }

  /** The key of the message for this use of an expression, if the expression were unacquired. */
  Optional<String> fault(TreePath use) {
    ExpressionTree value = (ExpressionTree) use.getLeaf();
    TreePath around = use.getParentPath();
    Tree parent = around.getLeaf();
    if (parent instanceof MemberSelectTree select) {
      return readsNoState(TreeUtils.elementFromUse(select)) ? FINE : FOLLOWED;
    } else if (parent instanceof MethodInvocationTree call) {
      return argument(call, value);
    } else if (parent instanceof NewClassTree creation) {
      return argument(creation, value);
    } else if (parent instanceof VariableTree variable) {
      return isLocal(TreeUtils.elementFromDeclaration(variable)) ? FINE : ESCAPES;
    } else if (parent instanceof AssignmentTree assignment) {
      return value.equals(assignment.getVariable()) || isLocal(assignment.getVariable())
          ? FINE
          : ESCAPES;
    } else if (parent instanceof CompoundAssignmentTree assignment
        && !TypesUtils.isString(TreeUtils.typeOf(parent))) {
      return value.equals(assignment.getVariable()) || isLocal(assignment.getVariable())
          ? FINE
          : ESCAPES;
    } else if (parent instanceof BinaryTree || parent instanceof CompoundAssignmentTree) {
      // Concatenation calls toString.
      return TypesUtils.isString(TreeUtils.typeOf(parent)) && !isNumber(value) ? FOLLOWED : FINE;
    } else if (parent instanceof ReturnTree || parent instanceof LambdaExpressionTree) {
      return mayReturnUnacquired(around) ? FINE : ESCAPES;
    } else if (parent instanceof NewArrayTree array) {
      return array.getDimensions().contains(value) ? FINE : ESCAPES;
    } else if (parent instanceof InstanceOfTree test) {
      return test.getPattern() == null || test.getPattern() instanceof BindingPatternTree
          ? FINE
          : FOLLOWED;
    }
    return switch (parent.getKind()) {
      case PARENTHESIZED, TYPE_CAST, CONDITIONAL_EXPRESSION, YIELD, CASE, EXPRESSION_STATEMENT ->
          FINE;
      case SWITCH, SWITCH_EXPRESSION, ASSERT -> isNumber(value) || isEnum(value) ? FINE : FOLLOWED;
      default -> parent instanceof UnaryTree ? FINE : FOLLOWED;
    };
  }

  private boolean readsNoState(@Nullable Element member) {
    if (member instanceof ExecutableElement method) {
      return ElementUtils.isStatic(method)
          || types.sources.isTransparent(method)
          || isRecordAccessor(method);
    }
    return member != null
        && (member.getModifiers().contains(Modifier.FINAL) || ElementUtils.isStatic(member));
  }

  private static boolean isRecordAccessor(ExecutableElement method) {
    return method.getEnclosingElement() instanceof TypeElement owner
        && owner.getRecordComponents().stream()
            .anyMatch(component -> method.equals(component.getAccessor()));
  }

  private Optional<String> argument(MethodInvocationTree call, ExpressionTree value) {
    ExecutableElement method = TreeUtils.elementFromUse(call);
    int index = call.getArguments().indexOf(value);
    return index < 0
            || types.sources.isTransparent(method)
            || types
                .sources
                .expectedValue(call)
                .filter(
                    expected ->
                        index == expected
                            || (index == expected + 1
                                && isRetry(call.getArguments().get(expected), value)))
                .isPresent()
            || (types.declared.takesUnacquired(method, index) && !isPacked(method, index))
        ? FINE
        : ESCAPES;
  }

  private Optional<String> argument(NewClassTree creation, ExpressionTree value) {
    ExecutableElement constructor = TreeUtils.elementFromUse(creation);
    int index = creation.getArguments().indexOf(value);
    // The JDK's exceptions only print a number that they are given.
    boolean printed =
        isNumber(value)
            && TypesUtils.isThrowable(TreeUtils.typeOf(creation))
            && Objects.toString(constructor.getEnclosingElement()).startsWith("java.");
    return printed
            || (types.declared.takesUnacquired(constructor, index) && !isPacked(constructor, index))
        ? FINE
        : ESCAPES;
  }

  /** A number goes back where it came from, and an update continues the release that it read. */
  private boolean isRetry(ExpressionTree expected, ExpressionTree update) {
    return isNumber(update) && types.isUnacquired(expected);
  }

  /** Variable arguments go into an array, whose elements count as acquired. */
  private static boolean isPacked(ExecutableElement method, int index) {
    return method.isVarArgs() && index >= method.getParameters().size() - 1;
  }

  private boolean mayReturnUnacquired(TreePath from) {
    Tree code = TreePathUtil.enclosingMethodOrLambda(from);
    ExecutableElement method =
        code instanceof MethodTree declaration
            ? TreeUtils.elementFromDeclaration(declaration)
            : types.declared.implementedBy(Objects.requireNonNull(code));
    return types.declared.returnsUnacquired(method)
        || method.getReturnType().getKind() == TypeKind.VOID;
  }

  private static boolean isLocal(ExpressionTree target) {
    return TreeUtils.withoutParens(target) instanceof IdentifierTree name
        && isLocal(TreeUtils.elementFromUse(name));
  }

  private static boolean isLocal(@Nullable Element variable) {
    return variable != null
        && Set.of(ElementKind.LOCAL_VARIABLE, ElementKind.PARAMETER, ElementKind.BINDING_VARIABLE)
            .contains(variable.getKind());
  }

  private static boolean isNumber(ExpressionTree value) {
    return TypesUtils.isPrimitiveOrBoxed(TreeUtils.typeOf(value));
  }

  private static boolean isEnum(ExpressionTree value) {
    TypeElement type = TypesUtils.getTypeElement(TreeUtils.typeOf(value));
    return type != null && type.getKind() == ElementKind.ENUM;
  }
}
