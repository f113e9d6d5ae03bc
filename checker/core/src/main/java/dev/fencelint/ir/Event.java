package dev.fencelint.ir;

import dev.fencelint.ir.Target.FieldOf;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One step of a method. */
public sealed interface Event {
  /** The values that the step uses. */
  default List<Value> operands() {
    return List.of();
  }

  /** The same step with each operand replaced. */
  default Event map(UnaryOperator<Value> values) {
    return this;
  }

  private static List<Value> mapAll(List<Value> list, UnaryOperator<Value> values) {
    Value[] mapped = new Value[list.size()];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = values.apply(list.get(i));
    }
    return List.of(mapped);
  }

  private static List<Value> prepend(Value first, List<Value> rest) {
    List<Value> all = new ArrayList<>(rest.size() + 1);
    all.add(first);
    all.addAll(rest);
    return all;
  }

  /** The start of a method, or a place where paths meet. */
  record Merge() implements Event {}

  /** Has two successors: the {@link Assume} for true, and the one for false. */
  record Branch(Value condition) implements Event {
    @Override
    public List<Value> operands() {
      return List.of(condition);
    }
  }

  /** One way out of a branch, on which the condition is true. */
  record Assume(Value condition) implements Event {}

  /** The end of a method; in an inlined one, control goes on in the caller. */
  record Return(Value value) implements Event {
    @Override
    public List<Value> operands() {
      return List.of(value);
    }
  }

  record Throw() implements Event {}

  record Fence(FenceKind kind) implements Event {}

  /** Entering or leaving a monitor. */
  record Monitor(Value lock, boolean enters) implements Event {
    @Override
    public List<Value> operands() {
      return List.of(lock);
    }

    @Override
    public Event map(UnaryOperator<Value> values) {
      return new Monitor(values.apply(lock), enters);
    }
  }

  /**
   * An allocation, before any constructor runs.
   *
   * @param lambda the body of a lambda or method reference, whose type is unknown
   * @param captures the locals and enclosing instances that its code can use
   */
  record New(TypeRef type, @Nullable MethodRef lambda, Map<FieldRef, Value> captures)
      implements Event {
    public New(TypeRef type) {
      this(type, null, Map.of());
    }

    @Override
    public List<Value> operands() {
      return List.copyOf(captures.values());
    }

    @Override
    public New map(UnaryOperator<Value> values) {
      if (captures.isEmpty()) {
        return this;
      }
      Map<FieldRef, Value> mapped = new LinkedHashMap<>();
      captures.forEach((name, value) -> mapped.put(name, values.apply(value)));
      return new New(type, lambda, mapped);
    }
  }

  /**
   * A call.
   *
   * @param receiver null for a static method
   * @param virtual whether the receiver's class picks the method
   * @param tested whether the next node branches on the result, and nothing else uses it
   */
  record Call(
      MethodRef method,
      Role role,
      Value receiver,
      TypeRef receiverType,
      List<Value> arguments,
      boolean virtual,
      boolean tested)
      implements Event {
    @Override
    public List<Value> operands() {
      return prepend(receiver, arguments);
    }

    @Override
    public Call map(UnaryOperator<Value> values) {
      return new Call(
          method,
          role,
          values.apply(receiver),
          receiverType,
          mapAll(arguments, values),
          virtual,
          tested);
    }

    public Call playing(Role other) {
      return new Call(method, other, receiver, receiverType, arguments, virtual, tested);
    }

    /** The receiver, or the first argument of a static method. */
    public Value subject() {
      return receiver.equals(Value.NULL) && !arguments.isEmpty() ? arguments.get(0) : receiver;
    }
  }

  /**
   * A call of a method in the access-mode table, whose variable is not resolved yet.
   *
   * @param heir the receiver's class, if it extends one of the JDK's atomics; otherwise unknown
   * @param valueCount how many of the last arguments are values rather than coordinates
   * @param resultType the type that the caller asks for; void if it drops the result
   * @param valueType the type of the variable, as far as the call shows it
   */
  record AtomicCall(
      String method,
      AccessMode mode,
      Route route,
      Value receiver,
      TypeRef heir,
      List<Value> arguments,
      List<TypeRef> argumentTypes,
      int valueCount,
      TypeRef resultType,
      TypeRef valueType)
      implements Event {
    @Override
    public List<Value> operands() {
      return prepend(receiver, arguments);
    }

    @Override
    public AtomicCall map(UnaryOperator<Value> values) {
      return new AtomicCall(
          method,
          mode,
          route,
          values.apply(receiver),
          heir,
          mapAll(arguments, values),
          argumentTypes,
          valueCount,
          resultType,
          valueType);
    }

    public List<Value> coordinates() {
      return arguments.subList(0, Math.max(0, arguments.size() - valueCount));
    }
  }

  /**
   * A load, store or update.
   *
   * @param stored what it writes, if it writes
   * @param expected what a CAS compares with
   * @param via the library call that makes it; null where the source names a field or element
   */
  record Access(
      AccessMode mode,
      Target target,
      TypeRef type,
      Value stored,
      Value expected,
      @Nullable AtomicCall via)
      implements Event {
    public static Access load(Target target, TypeRef type) {
      return new Access(
          AccessMode.load(declared(target)), target, type, Value.UNKNOWN, Value.UNKNOWN, null);
    }

    public static Access store(Target target, TypeRef type, Value value) {
      return new Access(
          AccessMode.store(declared(target)), target, type, value, Value.UNKNOWN, null);
    }

    private static Order declared(Target target) {
      return target instanceof FieldOf of && of.field().is(Trait.VOLATILE)
          ? Order.VOLATILE
          : Order.PLAIN;
    }

    @Override
    public List<Value> operands() {
      return List.of(target.holder(), target.index(), stored, expected);
    }

    @Override
    public Access map(UnaryOperator<Value> values) {
      return new Access(
          mode, target.map(values), type, values.apply(stored), values.apply(expected), via);
    }

    public boolean reads() {
      return mode.read() != Order.NONE;
    }

    public boolean writes() {
      return mode.write() != Order.NONE;
    }

    public boolean isLoad() {
      return !writes();
    }

    public boolean isUpdate() {
      return reads() && writes();
    }

    public boolean isCas() {
      return mode.kind() == AccessMode.Kind.CAS || mode.kind() == AccessMode.Kind.EXCHANGE;
    }

    /** Whether its result is a value that the variable held. */
    public boolean yieldsValue() {
      return reads() && mode.kind() != AccessMode.Kind.CAS;
    }

    /** Whether it is a load or store with no ordering and no atomicity. */
    public boolean isPlain() {
      return !isUpdate() && (mode.read() == Order.PLAIN || mode.write() == Order.PLAIN);
    }

    /** Whether it is a store that reads nothing. */
    public boolean isStore() {
      return !reads();
    }

    public boolean isFinal() {
      return target instanceof FieldOf of && of.field().is(Trait.FINAL);
    }
  }
}
