package dev.fencelint.model;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a litmus test: a call of a {@code VarHandle} method. Constructors throw {@link
 * IllegalArgumentException} for a method that Java does not have, such as a releasing load.
 */
public sealed interface Instruction {
  /** The name of the {@code VarHandle} method. */
  String method();

  /** The method's arguments, without the variable. */
  default List<Integer> arguments() {
    return List.of();
  }

  /** The register that takes the result, or null if there is no result or it is discarded. */
  default @Nullable String register() {
    return null;
  }

  /** This instruction in the syntax of {@link LitmusTest#parse}. */
  default String text() {
    return (register() == null ? "" : register() + "=")
        + (this instanceof Access access ? access.variable() + "." : "")
        + method()
        + arguments().stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
  }

  /** An instruction that reads or writes a variable. */
  sealed interface Access extends Instruction {
    String variable();
  }

  /** {@code get}, in any mode. */
  record Load(String variable, AccessOrder order, @Nullable String register) implements Access {
    public Load {
      Identifiers.check(variable, register);
      if (order == AccessOrder.RELEASE) {
        throw new IllegalArgumentException("a load cannot release");
      }
    }

    @Override
    public String method() {
      return "get" + order.methodSuffix();
    }
  }

  /** {@code set}, in any mode. */
  record Store(String variable, AccessOrder order, int value) implements Access {
    public Store {
      Identifiers.check(variable);
      if (order == AccessOrder.ACQUIRE) {
        throw new IllegalArgumentException("a store cannot acquire");
      }
    }

    @Override
    public String method() {
      return "set" + order.methodSuffix();
    }

    @Override
    public List<Integer> arguments() {
      return List.of(value);
    }
  }

  /** An update that writes {@code value} only if it reads {@code expected}. */
  record Cas(
      String variable,
      Kind kind,
      UpdateOrder order,
      int expected,
      int value,
      @Nullable String register)
      implements Access {

    /** The three families of CAS methods. */
    public enum Kind {
      /** Yields its witness. It has no plain form. */
      COMPARE_AND_EXCHANGE("compareAndExchange"),
      /** Yields 1 for success and 0 for failure. It is always volatile. */
      COMPARE_AND_SET("compareAndSet"),
      /** Yields 1 or 0 too, and may fail although it read the expected value. */
      WEAK_COMPARE_AND_SET("weakCompareAndSet");

      private final String method;

      Kind(String method) {
        this.method = method;
      }

      /** Whether Java has this kind of CAS in that order. */
      public boolean comesIn(UpdateOrder order) {
        return switch (this) {
          case COMPARE_AND_EXCHANGE -> order != UpdateOrder.PLAIN;
          case COMPARE_AND_SET -> order == UpdateOrder.VOLATILE;
          case WEAK_COMPARE_AND_SET -> true;
        };
      }
    }

    public Cas {
      Identifiers.check(variable, register);
      if (!kind.comesIn(order)) {
        throw new IllegalArgumentException("Java has no " + kind.method + order.methodSuffix());
      }
    }

    /** Whether the result is the value read, rather than success or failure. */
    public boolean yieldsWitness() {
      return kind == Kind.COMPARE_AND_EXCHANGE;
    }

    int result(int witness, boolean succeeded) {
      if (yieldsWitness()) {
        return witness;
      }
      return succeeded ? 1 : 0;
    }

    boolean mayFailOn(int witness) {
      return witness != expected || kind == Kind.WEAK_COMPARE_AND_SET;
    }

    @Override
    public String method() {
      return kind.method + order.methodSuffix();
    }

    @Override
    public List<Integer> arguments() {
      return List.of(expected, value);
    }
  }

  /** An update that always writes, and yields the old value. It has no plain form. */
  record Update(
      String variable,
      Operation operation,
      UpdateOrder order,
      int operand,
      @Nullable String register)
      implements Access {

    /** How the new value follows from the old one and the operand. */
    public enum Operation {
      SET("getAndSet"),
      ADD("getAndAdd"),
      OR("getAndBitwiseOr"),
      AND("getAndBitwiseAnd"),
      XOR("getAndBitwiseXor");

      private final String method;

      Operation(String method) {
        this.method = method;
      }
    }

    public Update {
      Identifiers.check(variable, register);
      if (order == UpdateOrder.PLAIN) {
        throw new IllegalArgumentException("Java has no plain " + operation.method);
      }
    }

    int apply(int old) {
      return switch (operation) {
        case SET -> operand;
        case ADD -> old + operand;
        case OR -> old | operand;
        case AND -> old & operand;
        case XOR -> old ^ operand;
      };
    }

    @Override
    public String method() {
      return operation.method + order.methodSuffix();
    }

    @Override
    public List<Integer> arguments() {
      return List.of(operand);
    }
  }

  /** The five fences of {@code VarHandle}. */
  enum Fence implements Instruction {
    FULL("fullFence"),
    ACQUIRE("acquireFence"),
    RELEASE("releaseFence"),
    LOAD_LOAD("loadLoadFence"),
    STORE_STORE("storeStoreFence");

    private final String method;

    Fence(String method) {
      this.method = method;
    }

    @Override
    public String method() {
      return method;
    }
  }
}
