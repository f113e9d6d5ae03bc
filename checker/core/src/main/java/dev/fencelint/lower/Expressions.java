package dev.fencelint.lower;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.lower.Places.Place;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Lowers an expression for its value. */
final class Expressions {
  private static final TypeRef STRING = new TypeRef("java.lang.String");

  private final MethodLowering m;

  Expressions(MethodLowering m) {
    this.m = m;
  }

  Value lower(TreePath path) {
    Tree tree = path.getLeaf();
    return switch (tree.getKind()) {
      case IDENTIFIER, MEMBER_SELECT, ARRAY_ACCESS -> m.places.lower(path).read();
      case PARENTHESIZED -> m.value(path, ((ParenthesizedTree) tree).getExpression());
      case TYPE_CAST -> {
        Value value = m.value(path, ((TypeCastTree) tree).getExpression());
        m.jumps.mayFault(m.span(path));
        yield value;
      }
      case METHOD_INVOCATION -> m.calls.invoke(path, false);
      case NEW_CLASS -> m.calls.construct(path);
      case NEW_ARRAY -> newArray(path, (NewArrayTree) tree);
      case LAMBDA_EXPRESSION, MEMBER_REFERENCE -> m.closures.create(path);
      case ASSIGNMENT -> assign(path, (AssignmentTree) tree);
      case CONDITIONAL_EXPRESSION -> conditional(path, (ConditionalExpressionTree) tree);
      case CONDITIONAL_AND, CONDITIONAL_OR -> truthOf(path);
      case INSTANCE_OF -> instanceOf(path, (InstanceOfTree) tree);
      case SWITCH_EXPRESSION -> m.switches.expression(path, (SwitchExpressionTree) tree);
      default -> {
        if (tree instanceof LiteralTree literal) {
          yield Folding.constant(literal.getValue());
        } else if (tree instanceof BinaryTree binary) {
          Value left = m.value(path, binary.getLeftOperand());
          yield binary(path, left, m.value(path, binary.getRightOperand()));
        } else if (tree instanceof CompoundAssignmentTree assignment) {
          Place place = m.places.lower(new TreePath(path, assignment.getVariable()));
          Value old = place.read();
          Value value = binary(path, old, m.value(path, assignment.getExpression()));
          place.write(value, m.span(path));
          yield value;
        }
        yield tree instanceof UnaryTree unary ? unary(path, unary) : Value.UNKNOWN;
      }
    };
  }

  private Value assign(TreePath path, AssignmentTree assignment) {
    Place place = m.places.lower(new TreePath(path, assignment.getVariable()));
    Value value = m.value(path, assignment.getExpression());
    place.write(value, m.span(path));
    return value;
  }

  private Value binary(TreePath path, Value left, Value right) {
    if (path.getLeaf().getKind() == Tree.Kind.DIVIDE
        || path.getLeaf().getKind() == Tree.Kind.REMAINDER) {
      m.jumps.mayFault(m.span(path));
    }
    return switch (path.getLeaf().getKind()) {
      case PLUS, PLUS_ASSIGNMENT ->
          m.source.type(path).equals(STRING)
              ? concatenate(left, right, m.span(path))
              : Folding.apply(Operator.ADD, left, right);
      case MINUS, MINUS_ASSIGNMENT -> Folding.apply(Operator.SUBTRACT, left, right);
      case MULTIPLY, MULTIPLY_ASSIGNMENT -> Folding.apply(Operator.MULTIPLY, left, right);
      case DIVIDE, DIVIDE_ASSIGNMENT -> Folding.apply(Operator.DIVIDE, left, right);
      case REMAINDER, REMAINDER_ASSIGNMENT -> Folding.apply(Operator.REMAINDER, left, right);
      case AND, AND_ASSIGNMENT -> Folding.apply(Operator.AND, left, right);
      case OR, OR_ASSIGNMENT -> Folding.apply(Operator.OR, left, right);
      case XOR, XOR_ASSIGNMENT -> Folding.apply(Operator.XOR, left, right);
      case LEFT_SHIFT, LEFT_SHIFT_ASSIGNMENT -> Folding.apply(Operator.SHIFT_LEFT, left, right);
      case EQUAL_TO -> Folding.apply(Operator.EQUAL, left, right);
      case NOT_EQUAL_TO -> Folding.not(Folding.apply(Operator.EQUAL, left, right));
      case LESS_THAN -> Folding.apply(Operator.LESS, left, right);
      case GREATER_THAN -> Folding.apply(Operator.LESS, right, left);
      case LESS_THAN_EQUAL -> Folding.not(Folding.apply(Operator.LESS, right, left));
      case GREATER_THAN_EQUAL -> Folding.not(Folding.apply(Operator.LESS, left, right));
      default -> Folding.apply(Operator.SHIFT_RIGHT, left, right);
    };
  }

  private Value concatenate(Value left, Value right, Span span) {
    if (left instanceof Constant a && right instanceof Constant b) {
      return a.content() instanceof String first
              && b.content() instanceof String second
              && first.length() < 100
          ? new Constant(first + second)
          : Value.UNKNOWN;
    }
    MethodRef concat =
        new MethodRef(STRING, "+", List.of(), STRING, Set.of(Trait.STATIC), Set.of(), List.of());
    return m.flow.emit(
        new Call(concat, Role.PURE, Value.NULL, STRING, List.of(left, right), false, false), span);
  }

  private Value unary(TreePath path, UnaryTree unary) {
    Tree.Kind kind = unary.getKind();
    return switch (kind) {
      case UNARY_PLUS -> m.value(path, unary.getExpression());
      case UNARY_MINUS ->
          Folding.apply(Operator.SUBTRACT, Value.ZERO, m.value(path, unary.getExpression()));
      case BITWISE_COMPLEMENT ->
          Folding.apply(Operator.XOR, m.value(path, unary.getExpression()), Value.of(-1));
      case LOGICAL_COMPLEMENT -> Folding.not(m.value(path, unary.getExpression()));
      default -> {
        boolean up = kind == Tree.Kind.PREFIX_INCREMENT || kind == Tree.Kind.POSTFIX_INCREMENT;
        Place place = m.places.lower(new TreePath(path, unary.getExpression()));
        Value old = place.read();
        Value next = Folding.apply(up ? Operator.ADD : Operator.SUBTRACT, old, Value.ONE);
        place.write(next, m.span(path));
        yield kind == Tree.Kind.PREFIX_INCREMENT || kind == Tree.Kind.PREFIX_DECREMENT ? next : old;
      }
    };
  }

  private Value instanceOf(TreePath path, InstanceOfTree test) {
    Value value = m.value(path, test.getExpression());
    if (test.getPattern() != null) {
      m.switches.bindPattern(new TreePath(path, test.getPattern()), value);
    }
    return Folding.apply(Operator.INSTANCE_OF, value, new Constant(m.span(path).start() + ""));
  }

  private Value conditional(TreePath path, ConditionalExpressionTree tree) {
    return choose(
        new TreePath(path, tree.getCondition()),
        () -> m.value(path, tree.getTrueExpression()),
        () -> m.value(path, tree.getFalseExpression()));
  }

  private Value truthOf(TreePath condition) {
    return choose(condition, () -> Value.ONE, () -> Value.ZERO);
  }

  private Value choose(TreePath condition, Supplier<Value> ifTrue, Supplier<Value> ifFalse) {
    Object result = new Object();
    m.conditions.fork(
        condition, () -> m.flow.set(result, ifTrue.get()), () -> m.flow.set(result, ifFalse.get()));
    return m.flow.forget(result);
  }

  private Value newArray(TreePath path, NewArrayTree tree) {
    tree.getDimensions().forEach(dimension -> m.value(path, dimension));
    TypeRef type = m.source.type(path);
    Value array = m.flow.emit(new New(type), m.span(path));
    int index = 0;
    boolean filled = false;
    for (ExpressionTree element :
        Objects.requireNonNullElse(tree.getInitializers(), List.<ExpressionTree>of())) {
      Value value = m.value(path, element);
      // One store stands for all constant elements, of which a table may have thousands.
      if (!(value instanceof Constant)
          || !(filled || value.equals(Value.ZERO) || value.equals(Value.NULL))) {
        filled = true;
        m.flow.emit(
            Access.store(new ElementOf(array, Value.of(index)), type.element(), value),
            m.source.span(element));
      }
      index++;
    }
    return array;
  }
}
