package dev.fencelint.rewrite;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fencelint.rewrite.Effect.Kind;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** What the language does with no call or {@code throw} to show for it. */
final class Implicit {
  private final SourceText source;
  private final Types types;

  Implicit(SourceText source, Types types) {
    this.source = source;
    this.types = types;
  }

  /** What a tree's own operator or statement may do, variables and visible calls aside. */
  List<Kind> operation(TreePath path) {
    Tree tree = path.getLeaf();
    return switch (tree.getKind()) {
      case BREAK, CONTINUE, YIELD, RETURN -> List.of(Kind.JUMPS);
      case THROW, ASSERT, SWITCH, SWITCH_EXPRESSION, NEW_ARRAY, MEMBER_REFERENCE ->
          List.of(Kind.THROWS);
      case WHILE_LOOP, DO_WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP, SYNCHRONIZED ->
          List.of(Kind.WAITS, Kind.THROWS);
      case DIVIDE, REMAINDER -> when(mayBeZero(((BinaryTree) tree).getRightOperand()), Kind.THROWS);
      case DIVIDE_ASSIGNMENT, REMAINDER_ASSIGNMENT ->
          when(mayBeZero(((CompoundAssignmentTree) tree).getExpression()), Kind.THROWS);
      case TYPE_CAST ->
          when(
              !isPrimitive(new TreePath(path, ((TypeCastTree) tree).getExpression())), Kind.THROWS);
      // javac may put off the conversion of an operand until the whole string is made.
      case PLUS, PLUS_ASSIGNMENT -> when(callsToString(path), Kind.RUNS_UNSEEN);
      case IDENTIFIER, MEMBER_SELECT -> when(isUnresolved(path), Kind.RUNS_UNSEEN);
      // A record pattern calls accessors. Its kind is newer than this code's API.
      default -> when(tree.getKind().name().equals("DECONSTRUCTION_PATTERN"), Kind.RUNS_UNSEEN);
    };
  }

  /** What its place may do as soon as a tree has run. */
  Optional<Kind> conversion(TreePath path) {
    Tree tree = path.getLeaf();
    Tree parent = SourceText.parent(path);
    boolean callsOut =
        switch (parent.getKind()) {
          case PLUS, PLUS_ASSIGNMENT -> !isValue(source.type(path));
          case ASSERT ->
              tree.equals(((AssertTree) parent).getDetail()) && !isValue(source.type(path));
          case ENHANCED_FOR_LOOP ->
              tree.equals(((EnhancedForLoopTree) parent).getExpression())
                  && kindOf(path) != TypeKind.ARRAY;
          case TRY -> tree instanceof BlockTree && !((TryTree) parent).getResources().isEmpty();
          // The class is initialised before the arguments run.
          case NEW_CLASS ->
              tree.equals(((NewClassTree) parent).getIdentifier())
                  && !(source.element(path) instanceof TypeElement made && Callables.isJdk(made));
          default -> false;
        };
    return callsOut
        ? Optional.of(Kind.RUNS_UNSEEN)
        : Optional.of(Kind.THROWS).filter(any -> mayBeUnboxed(path));
  }

  /** Whether naming a static member of a class, at a place, may run code of the program. */
  boolean mayInitialize(TypeElement type, TreePath place) {
    if (Callables.isJdk(type)) {
      return false;
    }
    for (TreePath path = place; path != null; path = path.getParentPath()) {
      if (path.getLeaf() instanceof ClassTree && source.element(path) instanceof TypeElement own) {
        if (own.equals(type) || (type.getKind().isClass() && isSubclass(own, type))) {
          return false;
        } else if (own.getModifiers().contains(Modifier.STATIC)) {
          break;
        }
      }
    }
    return source.declarationOf(type).filter(this::hasNoInitializer).isEmpty()
        || types.directSupertypes(type.asType()).stream()
            .anyMatch(
                it -> !(types.asElement(it) instanceof TypeElement up) || mayInitialize(up, place));
  }

  private boolean isSubclass(TypeElement heir, TypeElement type) {
    return types.asElement(heir.getSuperclass()) instanceof TypeElement up
        && (up.equals(type) || isSubclass(up, type));
  }

  private boolean hasNoInitializer(TreePath type) {
    return ((ClassTree) type.getLeaf())
        .getMembers().stream()
            .noneMatch(
                member ->
                    member instanceof BlockTree block
                        ? block.isStatic()
                        : member instanceof VariableTree field
                            && field.getInitializer() != null
                            && source.element(new TreePath(type, field))
                                instanceof VariableElement it
                            && it.getModifiers().contains(Modifier.STATIC)
                            && it.getConstantValue() == null);
  }

  private boolean callsToString(TreePath expression) {
    TreePath path = SourceText.bare(expression);
    if (path.getLeaf() instanceof BinaryTree sum && sum.getKind() == Tree.Kind.PLUS) {
      return callsToString(new TreePath(path, sum.getLeftOperand()))
          || callsToString(new TreePath(path, sum.getRightOperand()));
    } else if (path.getLeaf() instanceof CompoundAssignmentTree sum) {
      return callsToString(new TreePath(path, sum.getVariable()))
          || callsToString(new TreePath(path, sum.getExpression()));
    }
    return !isValue(source.type(path));
  }

  private boolean mayBeUnboxed(TreePath path) {
    Tree parent = SourceText.parent(path);
    TypeMirror type = path.getLeaf() instanceof ExpressionTree ? source.type(path) : null;
    if (type == null
        || (type.getKind() != TypeKind.DECLARED && type.getKind() != TypeKind.TYPEVAR)
        || !Callables.isBox(types.erasure(type))
        || source.element(path) instanceof TypeElement
        || parent instanceof ExpressionStatementTree) {
      return false;
    }
    return !(parent instanceof AssignmentTree || parent instanceof VariableTree)
        || isPrimitive(path.getParentPath());
  }

  /** A type that does not resolve runs nothing, but any other name may stand for anything. */
  private boolean isUnresolved(TreePath path) {
    Tree parent = SourceText.parent(path);
    Element named = source.element(path);
    boolean isType =
        (parent instanceof TypeCastTree cast && cast.getType().equals(path.getLeaf()))
            || (parent instanceof VariableTree local && path.getLeaf().equals(local.getType()))
            || parent instanceof ParameterizedTypeTree
            || parent instanceof ArrayTypeTree;
    return !isType
        && (named == null || (named instanceof TypeElement && kindOf(path) == TypeKind.ERROR));
  }

  private static boolean mayBeZero(ExpressionTree divisor) {
    return !(divisor instanceof LiteralTree literal
        && literal.getValue() instanceof Number number
        && number.doubleValue() != 0);
  }

  private static boolean isValue(@Nullable TypeMirror type) {
    return type != null && (type.getKind() == TypeKind.NULL || Callables.isValue(type));
  }

  private boolean isPrimitive(TreePath path) {
    return kindOf(path).isPrimitive();
  }

  private TypeKind kindOf(TreePath path) {
    TypeMirror type = source.type(path);
    return type == null ? TypeKind.ERROR : type.getKind();
  }

  private static List<Kind> when(boolean holds, Kind kind) {
    return holds ? List.of(kind) : List.of();
  }
}
