package dev.fencelint.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A symbolic value, in SSA form: equal values are equal at run time, within one loop iteration.
 *
 * <p>The records spell out {@code equals} and {@code hashCode}, since the generated ones are slow
 * to link, and slow to run until a compilation is nearly over.
 */
public sealed interface Value {
  Value UNKNOWN = new Unknown();
  Value NULL = new Constant(TypeRef.NULL);
  Value ZERO = of(0);
  Value ONE = of(1);
  Value THIS = new Parameter(0);

  static Value of(long number) {
    return new Constant(number);
  }

  /** Whether this value is, or is computed from, one that matches. */
  boolean mentions(Predicate<Value> wanted);

  boolean mentions(Value wanted);

  /** Whether it is, or is computed from, one of some leaves. */
  boolean mentionsAny(Set<Value> leaves);

  /** Passes on each value that is no operation. */
  void forEachLeaf(Consumer<Value> action);

  /** This value with each leaf replaced, and folded again. */
  Value map(UnaryOperator<Value> replace);

  /**
   * A value that is no operation. The defaults stand here because, in the interface that holds the
   * constants, they would let two threads deadlock in class initialisation.
   */
  sealed interface Leaf extends Value {
    @Override
    default boolean mentions(Predicate<Value> wanted) {
      return wanted.test(this);
    }

    @Override
    default boolean mentions(Value wanted) {
      return equals(wanted);
    }

    @Override
    default boolean mentionsAny(Set<Value> leaves) {
      return leaves.contains(this);
    }

    @Override
    default void forEachLeaf(Consumer<Value> action) {
      action.accept(this);
    }

    @Override
    default Value map(UnaryOperator<Value> replace) {
      return replace.apply(this);
    }
  }

  /** A value about which nothing is known, not even that it equals itself. */
  record Unknown() implements Leaf {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Unknown;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  /**
   * A constant: a {@code Long} for whole numbers, chars and booleans, a {@code Double}, a {@code
   * String}, or a {@link TypeRef} for a class literal and for null.
   */
  record Constant(Object content) implements Leaf {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Constant that && content.equals(that.content);
    }

    @Override
    public int hashCode() {
      return content.hashCode();
    }
  }

  /** The receiver (0), a parameter (from 1), or a captured local (after those). */
  record Parameter(int index) implements Leaf {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Parameter that && index == that.index;
    }

    @Override
    public int hashCode() {
      return index;
    }
  }

  /** What a load, update, call or allocation yields. */
  record Result(Node node) implements Leaf {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Result that && node.equals(that.node);
    }

    @Override
    public int hashCode() {
      return node.hashCode();
    }
  }

  /** One of the values that depend on the way by which control reached a merge. */
  record Phi(Node merge, int index) implements Leaf {
    /** One value for each predecessor of the merge. */
    public List<Value> operands() {
      return merge.phis().get(index);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Phi that && merge.equals(that.merge) && index == that.index;
    }

    @Override
    public int hashCode() {
      return 31 * merge.hashCode() + index;
    }
  }

  /** The content of a final field; the holder of a static one is null. */
  record FinalField(Value holder, FieldRef field) implements Leaf {
    @Override
    public Value map(UnaryOperator<Value> replace) {
      Value mapped = holder.map(replace);
      return mapped.equals(holder) ? replace.apply(this) : Folding.finalField(mapped, field);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof FinalField that
          && field.equals(that.field)
          && holder.equals(that.holder);
    }

    @Override
    public int hashCode() {
      return 31 * holder.hashCode() + field.hashCode();
    }
  }

  /** Made by {@link Folding}, which keeps operations small and in one form. */
  final class Operation implements Value {
    private final Operator operator;
    private final List<Value> operands;
    private final Value[] leaves;
    private final int hash;

    Operation(Operator operator, List<Value> operands) {
      this.operator = operator;
      this.operands = operands;
      List<Value> all = new ArrayList<>();
      for (Value operand : operands) {
        operand.forEachLeaf(all::add);
      }
      this.leaves = all.toArray(new Value[0]);
      this.hash = 31 * operator.name().hashCode() + operands.hashCode();
    }

    public Operator operator() {
      return operator;
    }

    public List<Value> operands() {
      return operands;
    }

    public Value left() {
      return operands.get(0);
    }

    public Value right() {
      return operands.get(1);
    }

    int leafCount() {
      return leaves.length;
    }

    @Override
    public boolean mentions(Predicate<Value> wanted) {
      for (int i = 0; i < operands.size(); i++) {
        if (operands.get(i).mentions(wanted)) {
          return true;
        }
      }
      return wanted.test(this);
    }

    @Override
    public boolean mentions(Value wanted) {
      if (wanted instanceof Operation) {
        return mentions(wanted::equals);
      }
      for (Value leaf : leaves) {
        if (wanted.equals(leaf)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public boolean mentionsAny(Set<Value> wanted) {
      for (Value leaf : leaves) {
        if (wanted.contains(leaf)) {
          return true;
        }
      }
      return false;
    }

    @Override
    public void forEachLeaf(Consumer<Value> action) {
      for (Value leaf : leaves) {
        action.accept(leaf);
      }
    }

    @Override
    public Value map(UnaryOperator<Value> replace) {
      if (operator == Operator.MIX) {
        List<Value> mapped = new ArrayList<>();
        for (Value leaf : leaves) {
          mapped.add(leaf.map(replace));
        }
        return mapped.equals(operands) ? this : Folding.mix(mapped);
      }
      Value left = left().map(replace);
      Value right = right().map(replace);
      return left.equals(left()) && right.equals(right())
          ? this
          : Folding.apply(operator, left, right);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other
          || (other instanceof Operation that
              && hash == that.hash
              && operator == that.operator
              && operands.equals(that.operands));
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public String toString() {
      return operator + operands.toString();
    }
  }
}
