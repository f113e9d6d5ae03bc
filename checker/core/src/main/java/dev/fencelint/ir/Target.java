package dev.fencelint.ir;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where an access goes, in terms of one method's values. */
public sealed interface Target {
  /** The object that holds the variable; null for a static field or a raw address. */
  Value holder();

  /** The index or offset in the holder; zero where there is none. */
  Value index();

  Target map(UnaryOperator<Value> values);

  /** A field. */
  record FieldOf(Value holder, FieldRef field) implements Target {
    @Override
    public Value index() {
      return Value.ZERO;
    }

    @Override
    public Target map(UnaryOperator<Value> values) {
      return new FieldOf(values.apply(holder), field);
    }
  }

  /**
   * An element of an array, atomic array, buffer or segment.
   *
   * @param view what says how wide the element is and how it is encoded: a handle or a type; zero
   *     for an array's own elements
   * @param member the handle or offset that picks one member of a struct, if there is one
   */
  record ElementOf(Value holder, Value index, Value view, @Nullable FieldRef member)
      implements Target {
    public ElementOf(Value holder, Value index) {
      this(holder, index, Value.ZERO, null);
    }

    @Override
    public Target map(UnaryOperator<Value> values) {
      return new ElementOf(values.apply(holder), values.apply(index), view, member);
    }
  }

  /** The one value inside an {@code AtomicReference} or the like. */
  record CellOf(Value holder) implements Target {
    @Override
    public Value index() {
      return Value.ZERO;
    }

    @Override
    public Target map(UnaryOperator<Value> values) {
      return new CellOf(values.apply(holder));
    }
  }
}
