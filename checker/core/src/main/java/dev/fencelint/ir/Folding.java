package dev.fencelint.ir;

import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.ir.Value.Unknown;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds operations, and computes what constants and known tag bits decide. */
public final class Folding {
  /** Keeps hashing cheap in code such as digests, where each value builds on all earlier ones. */
  private static final int MOST_LEAVES = 16;

  private Folding() {}

  public static Value constant(@Nullable Object content) {
    if (content == null) {
      return Value.NULL;
    } else if (content instanceof Boolean truth) {
      return truth(truth);
    } else if (content instanceof Character character) {
      return Value.of(character);
    } else if (content instanceof Number number) {
      boolean whole = !(number instanceof Float || number instanceof Double);
      return whole || number.doubleValue() == 0
          ? Value.of(number.longValue())
          : new Constant(number.doubleValue());
    }
    return new Constant(content);
  }

  public static Value truth(boolean holds) {
    return holds ? Value.ONE : Value.ZERO;
  }

  public static Value not(Value test) {
    return apply(Operator.EQUAL, test, Value.ZERO);
  }

  public static Value finalField(Value holder, FieldRef field) {
    int depth = 0;
    for (Value v = holder; v instanceof FinalField outer; v = outer.holder()) {
      depth++;
    }
    return holder instanceof Unknown || depth > MOST_LEAVES
        ? Value.UNKNOWN
        : new FinalField(holder, field);
  }

  public static Value mix(List<Value> operands) {
    Set<Value> leaves = new LinkedHashSet<>();
    operands.forEach(operand -> operand.forEachLeaf(leaves::add));
    leaves.removeIf(leaf -> leaf instanceof Constant);
    // The unknown leaf keeps two different functions of the same values from counting as equal.
    leaves.remove(Value.UNKNOWN);
    return leaves.isEmpty()
        ? Value.UNKNOWN
        : new Operation(
            Operator.MIX,
            Stream.concat(leaves.stream().limit(MOST_LEAVES / 2), Stream.of(Value.UNKNOWN))
                .toList());
  }

  public static Value apply(Operator operator, Value left, Value right) {
    Long a = number(left);
    Long b = number(right);
    Value folded =
        a != null && b != null ? compute(operator, a, b) : simplify(operator, left, right);
    if (folded != null) {
      return folded;
    }
    if (leaves(left) + leaves(right) > MOST_LEAVES) {
      Value mixed = mix(List.of(left, right));
      return operator.isTest() ? new Operation(Operator.LESS, List.of(mixed, Value.ZERO)) : mixed;
    }
    return new Operation(operator, List.of(left, right));
  }

  public static @Nullable Long number(Value value) {
    return value instanceof Constant constant && constant.content() instanceof Long number
        ? number
        : null;
  }

  /** Whether the value has bits that are set whatever its inputs are, as a tagged address does. */
  public static boolean isTagged(Value value) {
    return value instanceof Operation && ones(value) != 0;
  }

  private static @Nullable Value compute(Operator operator, long a, long b) {
    return switch (operator) {
      case ADD -> Value.of(a + b);
      case SUBTRACT -> Value.of(a - b);
      case MULTIPLY -> Value.of(a * b);
      case DIVIDE -> b == 0 ? null : Value.of(a / b);
      case REMAINDER -> b == 0 ? null : Value.of(a % b);
      case AND -> Value.of(a & b);
      case OR -> Value.of(a | b);
      case XOR -> Value.of(a ^ b);
      // Widths and signedness are not tracked, so only what is alike for all of them folds.
      case SHIFT_LEFT -> b >= 0 && b < 63 ? Value.of(a << b) : null;
      case SHIFT_RIGHT -> a >= 0 && b >= 0 && b < 64 ? Value.of(a >> b) : null;
      case EQUAL -> truth(a == b);
      case LESS -> truth(a < b);
      case INSTANCE_OF, PAIR, MIX -> null;
    };
  }

  private static @Nullable Value simplify(Operator operator, Value left, Value right) {
    boolean commutes =
        switch (operator) {
          case ADD, MULTIPLY, AND, OR, XOR, EQUAL -> true;
          default -> false;
        };
    if (commutes && left instanceof Constant && !(right instanceof Constant)) {
      return apply(operator, /* left= */ right, /* right= */ left);
    }
    Long b = number(right);
    return switch (operator) {
      case ADD, SUBTRACT, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT ->
          right.equals(Value.ZERO) ? left : null;
      case AND ->
          b != null && ((ones(left) | zeros(left)) & b) == b ? Value.of(ones(left) & b) : null;
      case EQUAL -> equal(left, right);
      case INSTANCE_OF -> left.equals(Value.NULL) ? Value.ZERO : null;
      default -> null;
    };
  }

  private static @Nullable Value equal(Value left, Value right) {
    if (left.equals(right) && !left.mentions(Value.UNKNOWN)) {
      return Value.ONE;
    }
    if (left instanceof Constant && right instanceof Constant) {
      // Null and a number meet only where one stands in for a variable of unknown type.
      return (number(left) == null) == (number(right) == null) ? Value.ZERO : null;
    }
    if (right.equals(Value.NULL)
        && left instanceof Result made
        && made.node().event() instanceof New) {
      return Value.ZERO;
    }
    Long b = number(right);
    if (b == null) {
      return null;
    }
    if (isTest(left) && b == 1) {
      return left;
    }
    if (b == 0
        && left instanceof Operation inner
        && inner.operator() == Operator.EQUAL
        && inner.right().equals(Value.ZERO)
        && isTest(inner.left())) {
      return inner.left();
    }
    return (ones(left) & ~b) != 0 || (zeros(left) & b) != 0 ? Value.ZERO : null;
  }

  public static boolean isTest(Value value) {
    return value instanceof Operation operation && operation.operator().isTest();
  }

  private static long ones(Value value) {
    Long number = number(value);
    if (number != null) {
      return number;
    }
    if (!(value instanceof Operation o)) {
      return 0;
    }
    return switch (o.operator()) {
      case OR -> ones(o.left()) | ones(o.right());
      case AND -> ones(o.left()) & ones(o.right());
      case ADD -> (zeros(o.left()) | zeros(o.right())) == -1 ? ones(o.left()) | ones(o.right()) : 0;
      default -> 0;
    };
  }

  private static long zeros(Value value) {
    Long number = number(value);
    if (number != null) {
      return ~number;
    }
    if (!(value instanceof Operation o)) {
      return 0;
    }
    return switch (o.operator()) {
      case OR -> zeros(o.left()) & zeros(o.right());
      case AND -> zeros(o.left()) | zeros(o.right());
      case SHIFT_LEFT -> {
        Long by = number(o.right());
        yield by != null && by > 0 && by < 32 ? (1L << by) - 1 : 0;
      }
      default -> 0;
    };
  }

  private static int leaves(Value value) {
    return value instanceof Operation operation ? operation.leafCount() : 1;
  }
}
