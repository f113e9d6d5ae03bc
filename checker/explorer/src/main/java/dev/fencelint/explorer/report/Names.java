package dev.fencelint.explorer.report;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.Origin;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.memory.Event;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Variable;
import dev.fencelint.explorer.vm.Constants;
import dev.fencelint.explorer.vm.Run;
import dev.fencelint.explorer.vm.VmThread;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the threads, objects, variables and values of a finished run as the user knows them. */
final class Names {
  private static final int LONGEST_TEXT = 24;
  private static final int DEEPEST_HOLDER = 4;

  /** A field or an element that refers to an object. */
  private record Holder(HeapObject object, int slot) {}

  private final Heap heap;
  private final Constants constants;
  private final List<VmThread> threads;
  private final Map<HeapObject, Holder> holders = new HashMap<>();
  private final Map<VmClass, List<HeapObject>> numbered = new HashMap<>();

  /** Objects of the {@code shown} events get a number if their class has several of them. */
  Names(Run run, List<Event> shown) {
    heap = run.machine.heap;
    constants = run.machine.constants;
    threads = run.scheduler.threads();
    heap.all().forEach(this::noteHoldings);
    for (Event event : shown) {
      if (event.variable != null) {
        number(event.variable.object);
        HeapObject value =
            event.variable.kind == Kind.REFERENCE ? heap.find(event.lastValue()) : null;
        if (value != null) {
          number(value);
        }
      }
    }
  }

  private void noteHoldings(HeapObject object) {
    for (int slot = 0; slot < object.slots.length; slot++) {
      VmField field = object.length < 0 ? object.fieldAt(slot) : null;
      HeapObject held = null;
      if (field == null || field.kind == Kind.REFERENCE) {
        held = heap.find(object.slots[slot]);
      } else if (field.kind == Kind.LONG) {
        held = heap.findBlock(object.slots[slot] >>> 32);
      }
      if (held != null && isAnonymous(held)) {
        holders.merge(held, new Holder(object, slot), (a, b) -> rank(b) > rank(a) ? b : a);
      }
    }
  }

  /** A field that the user declared names an object best. */
  private static int rank(Holder holder) {
    VmClass type = holder.object().type;
    if (holder.object().length >= 0 || type.origin != Origin.USER) {
      return type.isAccessor ? 1 : 0;
    }
    return type.isGenerated() ? 2 : 3;
  }

  private static boolean isAnonymous(HeapObject object) {
    return object.length >= 0 || object.type.isAccessor || object.type.superclass == null;
  }

  private int number(HeapObject object) {
    List<HeapObject> same = numbered.computeIfAbsent(object.type, type -> new ArrayList<>());
    if (!object.holdsStatics() && !same.contains(object)) {
      same.add(object);
    }
    return same.indexOf(object) + 1;
  }

  String thread(int id) {
    HeapObject object = requireNonNull(threads.get(id).object);
    String name = constants.text(heap.get(object.get("name")));
    long namesakes =
        threads.stream()
            .filter(
                other ->
                    name.equals(constants.text(heap.get(requireNonNull(other.object).get("name")))))
            .count();
    return name.isEmpty() || namesakes > 1 ? (name.isEmpty() ? "thread" : name) + "#" + id : name;
  }

  String object(HeapObject object) {
    return object(object, DEEPEST_HOLDER);
  }

  private String object(HeapObject object, int depth) {
    if (object.model instanceof VmClass type) {
      return type.simpleName() + ".class";
    }
    Holder holder = depth == 0 ? null : holders.get(object);
    String held = holder == null ? "arg$" : place(holder.object(), holder.slot(), depth - 1);
    if (!held.startsWith("arg$")) {
      return held;
    }
    int number = number(object);
    boolean several = number > 0 && requireNonNull(numbered.get(object.type)).size() > 1;
    return (object.isNative ? "memory" : object.type.simpleName()) + (several ? "#" + number : "");
  }

  private String place(HeapObject object, int slot, int depth) {
    if (object.length >= 0) {
      return object(object, depth) + "[" + slot + "]";
    }
    String field = object.fieldAt(slot).name;
    if (object.type.isGenerated()) {
      return field;
    }
    boolean wraps = object.type.isAccessor && !object.holdsStatics();
    return wraps && Set.of("value", "array", "hb", "address", "pair").contains(field)
        ? object(object, depth)
        : object(object, depth) + "." + field;
  }

  String variable(Variable variable) {
    HeapObject object = variable.object;
    if (variable.role != Variable.Role.DATA) {
      return variable.role == Variable.Role.MONITOR
          ? object(object)
          : variable.role.name().toLowerCase(Locale.ROOT);
    }
    int width = object.bytes.length == 0 ? 1 : object.elementKind().bytes;
    return place(object, variable.at / width, DEEPEST_HOLDER);
  }

  /** The variable's name as a Java identifier, for the drawing. */
  String identifier(Variable variable) {
    String name = variable(variable).replaceAll("^.*\\.(?=\\p{L})|[^\\p{L}\\p{Nd}]+$", "");
    return name.replaceAll("[^\\p{L}\\p{Nd}]+|^(?=\\p{Nd}|$)", "_");
  }

  String value(Variable variable, long bits) {
    boolean isFlag =
        variable.object.type.extendsClass("java/util/concurrent/atomic/AtomicBoolean")
            && variable.at == 0;
    return value(isFlag ? Kind.BOOLEAN : variable.kind, variable.kind.narrow(bits));
  }

  private String value(Kind kind, long bits) {
    return switch (kind) {
      case BOOLEAN -> String.valueOf(bits != 0);
      case FLOAT -> String.valueOf(Float.intBitsToFloat((int) bits));
      case DOUBLE -> String.valueOf(Double.longBitsToDouble(bits));
      case REFERENCE -> reference(heap.find(bits));
      default -> String.valueOf(bits);
    };
  }

  private String reference(@Nullable HeapObject object) {
    if (object == null) {
      return "null";
    }
    if (object.type.name.equals("java/lang/String")) {
      String text = constants.text(object);
      return '"'
          + (text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text)
          + '"';
    }
    if (object.type.extendsClass("java/lang/Enum")) {
      VmField name = object.type.layout.get(0);
      return constants.text(heap.get(object.slots[name.slot]));
    }
    for (Kind kind : Kind.values()) {
      if (kind != Kind.REFERENCE && kind.box.equals(object.type.name)) {
        return value(kind, object.get("value"));
      }
    }
    int number = number(object);
    return object.type.simpleName().replaceFirst("\\$\\$Lambda.*", " lambda") + "#" + number;
  }

  /** What an event did, such as {@code reads Node.next: null}. */
  String deed(Event event) {
    Variable variable = event.variable;
    if (variable == null) {
      return event.mode.fenceName();
    }
    String name = variable(variable);
    if (variable.role != Variable.Role.DATA) {
      boolean writes = event.isWrite();
      return switch (variable.role) {
        case MONITOR -> (writes ? "unlocks " : "locks ") + name;
        case PERMIT -> event.value == 0 ? "parks" : "unparks a thread";
        case INTERRUPT -> writes ? "sets an interrupt flag" : "tests an interrupt flag";
        case CLASS -> (writes ? "initialises " : "uses ") + variable.object.type.simpleName();
        case START -> writes ? "starts a thread" : "starts";
        default -> writes ? "ends" : "asks whether a thread has ended";
      };
    }
    String order = " (" + event.shownMode().word() + ")";
    if (event.source == null) {
      return "writes " + name + " = " + value(variable, event.value) + order;
    }
    String read = value(variable, event.source.value);
    if (event.isWrite()) {
      return "updates " + name + " from " + read + " to " + value(variable, event.value) + order;
    }
    if (event.isFailedCas) {
      String how = event.failedSpuriously ? "fails spuriously to update " : "fails to update ";
      return how + name + ", which is " + read + order;
    }
    return "reads " + name + ": " + read + order;
  }
}
