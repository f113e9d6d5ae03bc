package dev.fencelint.link;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Route;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.CellOf;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the call of an atomic method into the access that it makes, with the whole identity of its
 * place.
 */
final class AtomicAccesses {
  private static final Pattern ADDS = Pattern.compile("(?i).*(add|crement).*");

  private AtomicAccesses() {}

  static Access of(AtomicCall call, Optional<Handle> bound) {
    Handle handle = bound.orElse(null);
    List<Value> values =
        call.arguments().subList(call.coordinates().size(), call.arguments().size());
    AccessMode.Kind kind = call.mode().kind();
    boolean compares =
        (kind == AccessMode.Kind.CAS || kind == AccessMode.Kind.EXCHANGE) && values.size() >= 2;
    boolean knowsType =
        handle instanceof Handle.OfField
            || (handle instanceof Handle.OfArray && call.route() == Route.HANDLE);
    TypeRef type = handle != null && knowsType ? handle.type() : call.valueType();
    return new Access(
        call.mode(),
        target(call, handle),
        type,
        compares ? values.get(1) : stored(call, values),
        compares ? values.get(0) : Value.UNKNOWN,
        call);
  }

  private static Value stored(AtomicCall call, List<Value> values) {
    String method = call.method();
    if (call.mode().write() == Order.NONE) {
      return Value.UNKNOWN;
    } else if (ADDS.matcher(method).matches()) {
      Value step =
          values.isEmpty() ? Value.of(method.contains("ecrement") ? -1 : 1) : values.get(0);
      return Folding.apply(Operator.ADD, Value.UNKNOWN, step);
    }
    boolean storesArgument =
        method.startsWith("getAndSet")
            || (call.mode().kind() == AccessMode.Kind.STORE && !method.startsWith("getAnd"));
    return storesArgument && !values.isEmpty() ? values.get(0) : Value.UNKNOWN;
  }

  private static Target target(AtomicCall call, @Nullable Handle handle) {
    List<Value> coordinates = call.coordinates();
    Value first = coordinates.isEmpty() ? Value.NULL : coordinates.get(0);
    if (handle instanceof Handle.OfField field) {
      return new FieldOf(field.field().is(Trait.STATIC) ? Value.NULL : first, field.field());
    }
    return switch (call.route()) {
      case CELL -> cell(call);
      case ELEMENT -> new ElementOf(call.receiver(), first);
      case BUFFER -> new ElementOf(call.receiver(), first, width(call), null);
      case UNSAFE ->
          coordinates.size() < 2
              ? raw(call, Value.NULL, first)
              : handle != null
                  ? new ElementOf(first, coordinates.get(1))
                  : raw(call, first, coordinates.get(1));
      case HANDLE, UPDATER -> throughHandle(call, handle, first);
    };
  }

  private static Target throughHandle(AtomicCall call, @Nullable Handle handle, Value holder) {
    List<Value> coordinates = call.coordinates();
    FieldRef own = call.receiver() instanceof FinalField held ? held.field() : null;
    if (coordinates.size() == 1 && isSegment(call.argumentTypes().get(0))) {
      return new ElementOf(holder, Value.ZERO, call.receiver(), own);
    } else if (coordinates.size() < 2) {
      return own == null
          ? new ElementOf(holder, call.receiver())
          : new FieldOf(
              holder, new FieldRef(own.owner(), own.name(), call.valueType(), Set.of(), Set.of()));
    }
    Value index =
        coordinates.stream()
            .skip(2)
            .reduce(coordinates.get(1), (a, b) -> Folding.apply(Operator.PAIR, a, b));
    TypeRef array = call.argumentTypes().get(0);
    if (handle instanceof Handle.OfArray
        || (handle == null && array.isArray() && !array.element().name().equals("byte"))) {
      return new ElementOf(holder, index);
    }
    return new ElementOf(holder, index, call.receiver(), handle == null ? own : null);
  }

  /**
   * An offset that nothing explains. With no object, the memory is named after the address that it
   * starts from.
   */
  private static Target raw(AtomicCall call, Value object, Value offset) {
    if (!object.equals(Value.NULL)) {
      FieldRef member =
          (offset instanceof FinalField held
                  && held.field().is(Trait.STATIC)
                  && !call.argumentTypes().get(0).isArray())
              ? held.field()
              : null;
      return new ElementOf(object, offset, width(call), member);
    }
    Value base = offset;
    while (base instanceof Operation sum
        && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)) {
      base = sum.left();
    }
    return new ElementOf(base, offset, width(call), null);
  }

  private static Value width(AtomicCall call) {
    return call.valueType().isPrimitive() ? new Constant(call.valueType()) : Value.ZERO;
  }

  private static Target cell(AtomicCall call) {
    return call.heir().equals(TypeRef.UNKNOWN)
        ? new CellOf(call.receiver())
        : new FieldOf(call.receiver(), Handles.valueOf(call));
  }

  /** The class is missing where the analysis runs on a JDK before 22. */
  private static boolean isSegment(TypeRef type) {
    return type.equals(TypeRef.UNKNOWN) || type.simpleName().equals("MemorySegment");
  }
}
