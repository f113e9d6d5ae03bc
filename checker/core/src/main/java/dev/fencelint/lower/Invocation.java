package dev.fencelint.lower;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Throw;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Route;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A call whose receiver and arguments are evaluated, from source or from a class file.
 *
 * @param resultType what the caller takes the result as; void if it drops it
 */
record Invocation(Call call, List<TypeRef> argumentTypes, TypeRef resultType, Span span) {
  /** Adds the events that the call stands for, and gives its result. */
  Value emit(Library.Meaning meaning, Flow flow) {
    if (meaning instanceof Library.Fences fence) {
      return flow.emit(new Fence(fence.kind()), span);
    } else if (meaning instanceof Library.Accesses accesses) {
      return accesses.steps().stream()
          .map(step -> flow.emit(atomic(step, accesses), span))
          .toList()
          .get(0);
    }
    Role role = ((Library.Plays) meaning).role();
    List<Value> arguments = call.arguments();
    if (role == Role.COPY
        && (arguments.isEmpty() ? call.receiverType() : argumentTypes.get(0)).isArray()) {
      TypeRef array = arguments.isEmpty() ? call.receiverType() : argumentTypes.get(0);
      flow.load(new ElementOf(call.subject(), from(Value.ZERO)), array.element(), span);
    }
    if (role == Role.IDENTITY) {
      if (resultType.equals(TypeRef.VOID)
          && !argumentTypes.isEmpty()
          && !argumentTypes.get(0).isPrimitive()
          && call.subject() instanceof Result checked
          && !(checked.node().event() instanceof Access)) {
        throwIfNull(flow);
      }
      return call.subject();
    } else if (role == Role.IS_NULL || role == Role.NON_NULL) {
      Value isNull = Folding.apply(Operator.EQUAL, call.subject(), Value.NULL);
      return role == Role.IS_NULL ? isNull : Folding.not(isNull);
    } else if (role == Role.OR_ELSE) {
      return orElse(flow);
    } else if (role == Role.PURE
        && !arguments.isEmpty()
        && argumentTypes.stream().allMatch(TypeRef::isPrimitive)) {
      return Folding.mix(arguments);
    } else if (role == Role.ARRAY_COPY && arguments.size() == 5) {
      TypeRef type = argumentTypes.get(2).element();
      Value element =
          flow.load(new ElementOf(arguments.get(0), from(arguments.get(1))), type, span);
      return flow.emit(
          Access.store(new ElementOf(arguments.get(2), from(arguments.get(3))), type, element),
          span);
    } else if (role == Role.ARRAY_FILL && arguments.size() >= 2) {
      Target target =
          new ElementOf(
              arguments.get(0), from(arguments.size() == 4 ? arguments.get(1) : Value.ZERO));
      return flow.emit(
          Access.store(target, argumentTypes.get(0).element(), arguments.get(arguments.size() - 1)),
          span);
    } else if (role == Role.BUFFER_GET || role == Role.BUFFER_PUT) {
      return accessBuffer(role == Role.BUFFER_PUT, flow);
    } else if (role == Role.VALIDATE) {
      flow.emit(new Fence(FenceKind.ACQUIRE), span);
    }
    return flow.emit(
        new Call(
            call.method(),
            role,
            call.receiver(),
            call.receiverType(),
            arguments,
            call.virtual(),
            call.tested()),
        span);
  }

  /**
   * The offset is the first number that is not the value; with none, the buffer's position is used.
   */
  private Value accessBuffer(boolean puts, Flow flow) {
    List<Value> arguments = call.arguments();
    int coordinates = arguments.size() - (puts ? 1 : 0);
    Value offset =
        IntStream.range(0, coordinates)
            .filter(i -> argumentTypes.get(i).isPrimitive())
            .mapToObj(arguments::get)
            .findFirst()
            .orElse(from(Value.ZERO));
    Target target = new ElementOf(call.receiver(), offset, Value.UNKNOWN, null);
    if (!puts || arguments.isEmpty()) {
      return flow.load(target, TypeRef.LONG, span);
    }
    flow.emit(Access.store(target, TypeRef.LONG, arguments.get(arguments.size() - 1)), span);
    return call.receiver();
  }

  /** Some index from the given one on. */
  private static Value from(Value first) {
    return Folding.apply(Operator.ADD, first, Value.UNKNOWN);
  }

  private AtomicCall atomic(AccessMode step, Library.Accesses accesses) {
    String name = call.method().name();
    int values = Library.valueCount(accesses, argumentTypes.size());
    TypeRef valueType =
        step.kind() == AccessMode.Kind.LOAD || values <= 0 || argumentTypes.isEmpty()
            ? resultType
            : argumentTypes.get(argumentTypes.size() - 1);
    TypeRef declared = call.method().result();
    if (declared.isPrimitive()
        && step.kind() != AccessMode.Kind.CAS
        && accesses.route() != Route.HANDLE) {
      valueType = declared;
    }
    List<TypeRef> parameters = call.method().parameters();
    if (accesses.route() != Route.HANDLE
        && values > 0
        && values <= parameters.size()
        && valueType.isPrimitive()) {
      // The argument may be boxed or widened on its way in.
      valueType = parameters.get(parameters.size() - values);
    }
    return new AtomicCall(
        name,
        step,
        accesses.route(),
        call.receiver(),
        call.method().owner().isPlatform() && !call.receiverType().isPlatform()
            ? call.receiverType()
            : TypeRef.UNKNOWN,
        call.arguments(),
        argumentTypes,
        values,
        resultType,
        valueType);
  }

  /**
   * A null check of a call's result is a test. That of a field is mostly there for nullness
   * checkers.
   */
  private void throwIfNull(Flow flow) {
    Flow.Label absent = new Flow.Label();
    Flow.Label present = new Flow.Label();
    flow.branch(Folding.apply(Operator.EQUAL, call.subject(), Value.NULL), span, absent, present);
    flow.place(absent, span);
    flow.end(new Throw(), span);
    flow.place(present, span);
  }

  private Value orElse(Flow flow) {
    Object result = new Object();
    Flow.Label absent = new Flow.Label();
    Flow.Label after = new Flow.Label();
    flow.set(result, call.subject());
    flow.branch(Folding.apply(Operator.EQUAL, call.subject(), Value.NULL), span, absent, after);
    flow.place(absent, span);
    flow.set(result, call.arguments().get(call.arguments().size() - 1));
    flow.place(after, span);
    return flow.forget(result);
  }
}
