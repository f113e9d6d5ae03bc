package dev.fencelint.ir;

import java.util.function.UnaryOperator;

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

  /** An element of an array, atomic array, buffer or segment. */
  record ElementOf(Value holder, Value index) implements Target {
    @Override
    public Target map(UnaryOperator<Value> values) {
      return new ElementOf(values.apply(holder), values.apply(index));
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
