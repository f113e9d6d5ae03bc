package dev.fencelint.link;

import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the file that declares a field assigns to it, in its initializer or anywhere else. */
public final class FieldValues {
  /** Stands for the class of a collection that a factory makes safe for threads. */
  private static final TypeRef CONCURRENT =
      new TypeRef("java.util.concurrent.ConcurrentLinkedDeque");

  private final Program program;
  private final Map<Unit, Map<FieldRef, List<Value>>> byFile = new HashMap<>();

  public FieldValues(Program program) {
    this.program = program;
  }

  /**
   * The values other than null, each in terms of the body that stores it. Empty if they are not
   * known.
   */
  public List<Value> of(FieldRef field) {
    return program
        .unit(field.owner())
        .map(unit -> byFile.computeIfAbsent(unit, FieldValues::assignments).get(field))
        .orElse(List.of());
  }

  /** What a value may be: itself, or if it is read from a field, what that is given. */
  public List<Value> behind(Value value) {
    FieldRef field = fieldOf(value);
    return field == null ? List.copyOf(Provenance.origins(value)) : of(field);
  }

  /**
   * The role of a call, if its receiver is known to be a concurrent collection behind a plain
   * interface.
   */
  public Role roleOf(Call call) {
    if (!call.role().isOrdinary() || !call.virtual() || !isPlainInterface(call.receiverType())) {
      return call.role();
    }
    List<Role> roles =
        behind(call.receiver()).stream()
            .filter(value -> !value.equals(Value.NULL))
            .map(value -> program.role(call.method(), classOf(value)))
            .distinct()
            .toList();
    return roles.size() == 1 && !roles.get(0).isOrdinary() ? roles.get(0) : call.role();
  }

  /** The field that a value is read from, if it is. */
  public static @Nullable FieldRef fieldOf(Value value) {
    if (value instanceof FinalField held) {
      return held.field();
    }
    return value instanceof Result load
            && load.node().reads()
            && load.node().access().target() instanceof FieldOf of
        ? of.field()
        : null;
  }

  /** The class of a value, as far as the step that made it shows. */
  public static TypeRef classOf(Value value) {
    Event made = value instanceof Result result ? result.node().event() : null;
    if (made instanceof Call call) {
      return call.role() == Role.CONCURRENT_COLLECTION ? CONCURRENT : call.method().result();
    }
    return made instanceof New created ? created.type() : TypeRef.UNKNOWN;
  }

  private static boolean isPlainInterface(TypeRef type) {
    return type.name().startsWith("java.util.") && type.packageName().equals("java.util");
  }

  private static Map<FieldRef, List<Value>> assignments(Unit unit) {
    Map<FieldRef, List<Value>> values = new HashMap<>();
    for (Body body : unit.bodies()) {
      for (Node node : body.nodes()) {
        if (node.writes()
            && node.access().target() instanceof FieldOf of
            && !of.field().type().isPrimitive()) {
          List<Value> known = values.computeIfAbsent(of.field(), field -> new ArrayList<>());
          Provenance.origins(node.access().stored()).stream()
              .filter(value -> !value.equals(Value.NULL))
              .forEach(known::add);
        }
      }
    }
    return values;
  }
}
