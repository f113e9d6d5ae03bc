package dev.fencelint.repair;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.ir.Value.Unknown;
import dev.fencelint.link.Handle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the methods of a class that make one and the same access, each in a mode of its own. */
final class Accessors {
  /**
   * All that an accessor does, less its mode.
   *
   * @param place a field of some holder, or else the library method and what it is given
   * @param values what it stores
   */
  private record Deed(Object place, List<Value> values) {}

  private record LibraryPlace(String method, Value receiver, List<Value> coordinates) {}

  private record Accessor(Deed deed, AccessMode mode) {}

  private final FileAnalysis analysis;
  private final Program program;

  Accessors(FileAnalysis analysis) {
    this.analysis = analysis;
    this.program = analysis.program();
  }

  static boolean isOverridable(Program program, MethodRef method) {
    return !method.isConstructor()
        && Stream.of(Trait.PRIVATE, Trait.STATIC, Trait.FINAL).noneMatch(method::is)
        && program.type(method.owner()).filter(type -> type.is(Trait.FINAL)).isEmpty();
  }

  /** A graph has no assertions, so the text is asked. From a class file, none with one is known. */
  static boolean mayAssert(Program program, MethodRef method) {
    Span span = program.body(method).filter(Body::hasSource).map(Body::declaration).orElse(null);
    if (span == null) {
      return false;
    }
    CharSequence text = program.source(span.file());
    return span.end() > text.length()
        || text.subSequence(span.start(), span.end()).toString().contains("assert");
  }

  /** The modes of the methods that could stand for an accessor, by their names. */
  Map<String, AccessMode> siblingsOf(MethodRef method) {
    Map<String, AccessMode> siblings = new HashMap<>();
    Deed deed = accessor(method).map(Accessor::deed).orElse(null);
    if (deed != null) {
      program.type(method.owner()).stream()
          .flatMap(type -> type.methods().stream())
          .filter(it -> it.parameters().equals(method.parameters()))
          .filter(it -> it.result().equals(method.result()))
          .forEach(
              other ->
                  accessor(other)
                      .filter(it -> it.deed().equals(deed))
                      .ifPresent(it -> siblings.put(other.name(), it.mode())));
    }
    return siblings;
  }

  private Optional<Accessor> accessor(MethodRef method) {
    List<Node> steps =
        program.body(method).stream()
            .flatMap(body -> body.nodes().stream())
            .filter(node -> !isIdle(node.event()))
            .toList();
    if (steps.size() != 2
        || !(steps.get(1).event() instanceof Return end)
        || !(method.result().equals(TypeRef.VOID) || end.value().equals(steps.get(0).result()))
        || method.is(Trait.SYNCHRONIZED)
        || isOverridable(program, method)
        || mayAssert(program, method)) {
      return Optional.empty();
    }
    Event event = steps.get(0).event();
    if (event instanceof Access access) {
      List<Value> values = access.writes() ? List.of(access.stored()) : List.of();
      Target target = access.target();
      return Optional.of(new Accessor(new Deed(target, values), access.mode()))
          .filter(any -> areExact(values) && areExact(List.of(target.holder(), target.index())));
    }
    return event instanceof AtomicCall call && areExact(call.operands())
        ? Optional.of(new Accessor(deed(call, method), call.mode()))
        : Optional.empty();
  }

  private Deed deed(AtomicCall call, MethodRef method) {
    List<Value> coordinates = call.coordinates();
    List<Value> values = call.arguments().subList(coordinates.size(), call.arguments().size());
    boolean isLoadOrStore =
        call.mode().kind() == AccessMode.Kind.LOAD
            || (call.mode().kind() == AccessMode.Kind.STORE
                && !call.method().matches("(?i).*(add|crement|max).*"));
    if (isLoadOrStore
        && analysis.linker().handles().handleOf(call).orElse(null) instanceof Handle.OfField bound
        && (!bound.type().isPrimitive() || isOfWidth(bound.type(), call, method))) {
      Value holder = bound.field().is(Trait.STATIC) ? Value.NULL : coordinates.get(0);
      return new Deed(new FieldOf(holder, bound.field()), values);
    }
    return new Deed(
        new LibraryPlace(Modes.stem(call.method()), call.receiver(), coordinates), values);
  }

  /** {@code Unsafe} can reach part of a field. */
  private static boolean isOfWidth(TypeRef type, AtomicCall call, MethodRef method) {
    return call.valueType().equals(type)
        && (method.result().equals(type) || method.parameters().contains(type));
  }

  private static boolean isIdle(Event event) {
    return event instanceof Merge || (event instanceof Access it && it.isFinal() && it.isLoad());
  }

  /**
   * Whether values that are equal in two methods are equal at run time, given the same arguments.
   */
  private static boolean areExact(List<Value> values) {
    return values.stream()
        .noneMatch(
            value ->
                value.mentions(
                    part ->
                        part instanceof Unknown
                            || part instanceof Result
                            || part instanceof Phi
                            || (part instanceof Operation it && it.operator() == Operator.MIX)));
  }
}
