package dev.fencelint.link;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.AtomicCall;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Binds handles, updaters and offsets to variables, by running class initializers symbolically. */
public final class Handles {
  private static final int MOST_STEPS = 8;

  private final Program program;
  private final Linker linker;
  private final Map<TypeRef, Map<FieldRef, Value>> statics = new HashMap<>();
  private final Map<FieldRef, Optional<Handle>> constants = new HashMap<>();

  Handles(Linker linker) {
    this.program = linker.program();
    this.linker = linker;
  }

  /** The access that an atomic call makes. */
  Access access(AtomicCall call) {
    return AtomicAccesses.of(call, handleOf(call));
  }

  /** The handle, updater or offset that an atomic call goes through. */
  public Optional<Handle> handleOf(AtomicCall call) {
    return switch (call.route()) {
      case HANDLE, UPDATER -> bind(call.receiver(), TypeRef.UNKNOWN, 0);
      case UNSAFE ->
          call.coordinates().size() == 2 ? offset(call.coordinates().get(1)) : Optional.empty();
      default -> Optional.empty();
    };
  }

  /** What a call asks of {@code findVarHandle} or {@code newUpdater}, if it is one. */
  public static Optional<Handle.Request> request(Call call) {
    if (!mayRequest(call.method())) {
      return Optional.empty();
    }
    List<TypeRef> classes = constants(call, TypeRef.class);
    List<String> names = constants(call, String.class);
    String method = call.method().title();
    if (names.size() != 1
        || classes.size() + 1 < call.arguments().size() - (method.startsWith("Const") ? 1 : 0)
        || classes.contains(TypeRef.UNKNOWN)
        || classes.isEmpty()) {
      return Optional.empty();
    }
    TypeRef first = classes.get(0);
    TypeRef last = classes.get(classes.size() - 1);
    String name = names.get(0);
    return Optional.ofNullable(
        switch (method) {
          case "Lookup.findVarHandle" -> new Handle.Request(first, name, last, false, false);
          case "Lookup.findStaticVarHandle" -> new Handle.Request(first, name, last, true, false);
          case "ConstantBootstraps.fieldVarHandle" ->
              new Handle.Request(classes.get(1), name, last, false, false);
          case "ConstantBootstraps.staticFieldVarHandle" ->
              new Handle.Request(classes.get(1), name, last, true, false);
          case "AtomicIntegerFieldUpdater.newUpdater" ->
              new Handle.Request(first, name, TypeRef.INT, false, true);
          case "AtomicLongFieldUpdater.newUpdater" ->
              new Handle.Request(first, name, TypeRef.LONG, false, true);
          case "AtomicReferenceFieldUpdater.newUpdater" ->
              new Handle.Request(first, name, last, false, true);
          default -> null;
        });
  }

  /** The class that a call gives to a factory of handles for elements, if it is one. */
  public static Optional<TypeRef> arrayRequest(Call call) {
    if (!mayRequest(call.method())) {
      return Optional.empty();
    }
    return call.method()
            .title()
            .matches("MethodHandles\\.(arrayElement|byte(Array|Buffer)View)VarHandle")
        ? constants(call, TypeRef.class).stream()
            .filter(type -> !type.name().contains("?"))
            .findFirst()
        : Optional.empty();
  }

  public static boolean mayRequest(MethodRef method) {
    return method.name().endsWith("VarHandle") || method.name().equals("newUpdater");
  }

  private Optional<Handle> offset(Value offset) {
    if (!(offset instanceof Operation)) {
      return bind(offset, TypeRef.UNKNOWN, 0);
    }
    List<Handle> layouts = new ArrayList<>();
    offset.forEachLeaf(
        leaf ->
            bind(leaf, TypeRef.UNKNOWN, 0)
                .filter(Handle.OfArray.class::isInstance)
                .ifPresent(layouts::add));
    return layouts.stream().findFirst();
  }

  /** Traces a value to its factory call; {@code home} is the class whose constant it came from. */
  private Optional<Handle> bind(Value value, TypeRef home, int steps) {
    if (steps > MOST_STEPS) {
      return Optional.empty();
    } else if (value instanceof FinalField constant && constant.field().is(Trait.STATIC)) {
      Optional<Handle> known = steps == 0 ? constants.get(constant.field()) : null;
      if (known == null) {
        TypeRef owner = constant.field().owner();
        known =
            bind(staticsOf(owner).getOrDefault(constant.field(), Value.UNKNOWN), owner, steps + 1);
        if (steps == 0) {
          constants.put(constant.field(), known);
        }
      }
      return known;
    } else if (value instanceof Phi phi) {
      List<Handle> handles =
          phi.operands().stream()
              .flatMap(operand -> bind(operand, home, steps + 4).stream())
              .distinct()
              .toList();
      return handles.size() == 1 && !home.equals(TypeRef.UNKNOWN)
          ? Optional.of(handles.get(0))
          : Optional.empty();
    } else if (value instanceof Result result && result.node().event() instanceof Call call) {
      return made(call, home, steps);
    }
    return Optional.empty();
  }

  private Optional<Handle> made(Call call, TypeRef home, int steps) {
    Optional<Handle.Request> request = request(call);
    if (request.isPresent()) {
      return field(request.get().holder(), request.get().name());
    }
    List<TypeRef> classes = constants(call, TypeRef.class);
    String method = call.method().name();
    if (method.matches("arrayElementVarHandle|arrayVarHandle|arrayBaseOffset|arrayIndexScale")) {
      return classes.stream().filter(TypeRef::isArray).findFirst().map(Handle.OfArray::new);
    } else if (method.matches("byte(Array|Buffer)ViewVarHandle")) {
      TypeRef holder = new TypeRef(method.contains("Array") ? "byte[]" : "java.nio.ByteBuffer");
      return classes.stream()
          .filter(TypeRef::isArray)
          .findFirst()
          .map(view -> new Handle.OfBytes(holder, view.element()));
    } else if (method.equals("varHandle") && call.arguments().isEmpty()) {
      return Optional.of(new Handle.OfSegment());
    } else if (method.startsWith("withInvoke")) {
      return bind(call.receiver(), home, steps + 1);
    } else if (method.matches("unreflectVarHandle|(object|static)FieldOffset")
        && call.arguments().size() == 1) {
      return bind(call.arguments().get(0), home, steps + 1);
    }
    // Reflection, or a helper whose body is out of sight: it is given the name of the field.
    List<String> names = constants(call, String.class);
    if (names.size() != 1
        || (home.equals(TypeRef.UNKNOWN) && classes.isEmpty())
        || method.startsWith("varHandle")) {
      return Optional.empty();
    }
    return Stream.concat(classes.stream(), Stream.of(home))
        .flatMap(holder -> field(holder, names.get(0)).stream())
        .findFirst();
  }

  private Optional<Handle> field(TypeRef holder, String name) {
    return program.field(holder, name).map(field -> new Handle.OfField(holder, field));
  }

  private static <T> List<T> constants(Call call, Class<T> kind) {
    return call.operands().stream()
        .filter(value -> !value.equals(Value.NULL))
        .flatMap(
            value ->
                value instanceof Constant c && kind.isInstance(c.content())
                    ? Stream.of(kind.cast(c.content()))
                    : Stream.<T>empty())
        .toList();
  }

  private Map<FieldRef, Value> staticsOf(TypeRef type) {
    Map<FieldRef, Value> values = statics.get(type);
    if (values == null) {
      values = new HashMap<>();
      Optional<Body> initializer =
          program.body(MethodRef.implicit(type, MethodRef.CLASS_INITIALIZER));
      for (Node node :
          initializer
              .map(
                  body ->
                      Inliner.expand(
                              body, linker, call -> AtomicAccesses.of(call, Optional.empty()))
                          .nodes())
              .orElse(List.of())) {
        if (node.event() instanceof Access access
            && access.writes()
            && access.target() instanceof FieldOf of) {
          values.putIfAbsent(of.field(), access.stored());
        }
      }
      statics.put(type, values);
    }
    return values;
  }

  /** The field that a constant stands for, as a handle, an updater or an offset. */
  public Optional<FieldRef> fieldBehind(FieldRef constant) {
    TypeRef type = constant.type();
    boolean mayBind =
        constant.is(Trait.STATIC)
            && constant.is(Trait.FINAL)
            && (type.equals(TypeRef.LONG)
                || type.name().endsWith("VarHandle")
                || type.name().endsWith("FieldUpdater"));
    return mayBind
            && bind(new FinalField(Value.NULL, constant), TypeRef.UNKNOWN, 0).orElse(null)
                instanceof Handle.OfField bound
        ? Optional.of(bound.field())
        : Optional.empty();
  }

  /** In a class that extends an atomic, the value is like a field of that class. */
  public static FieldRef valueOf(AtomicCall call) {
    return new FieldRef(
        call.heir(), call.heir().simpleName() + ".value", call.valueType(), Set.of(), Set.of());
  }
}
