package dev.fencelint.explorer.library;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.vm.Call;
import dev.fencelint.explorer.vm.Native;
import dev.fencelint.explorer.vm.Thrown;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The JDK's internal {@code Unsafe}, to which {@code sun.misc.Unsafe} passes its calls. An address
 * has the index of a block of bytes in its high half, and an offset into it in its low half.
 */
final class UnsafeModels {
  static final String UNSAFE = "jdk/internal/misc/Unsafe";

  /** Where the first field or element of any object lies. */
  static final int HEADER = 16;

  private static final int FIELD_BYTES = 8;
  private static final String FREED = "freed";
  private static final Pattern ACCESS =
      Pattern.compile(
          Access.VERBS
              + "(Boolean|Byte|Char|Short|Int|Long|Float|Double|Reference)"
              + Access.ORDERS);

  private UnsafeModels() {}

  static void addTo(Library library) {
    library.gives(UNSAFE, "objectFieldOffset0 staticFieldOffset0", call -> offset(field(call)));
    library.gives(
        UNSAFE,
        "objectFieldOffset1 knownObjectFieldOffset0",
        call -> offset(call.type(1).field(call.text(2))));
    library.gives(
        UNSAFE, "staticFieldBase0", call -> call.constants().statics(field(call).owner).id);
    library.gives(UNSAFE, "arrayBaseOffset0", call -> HEADER);
    library.gives(
        UNSAFE, "arrayIndexScale0", call -> requireNonNull(call.type(1).component).kind.bytes);
    library.gives(UNSAFE, "ensureClassInitialized0", call -> initialise(call) ? 0 : call.again());
    library.tests(UNSAFE, "shouldBeInitialized0", call -> !call.type(1).isReady);
    library.gives(
        UNSAFE,
        "allocateInstance",
        call -> initialise(call) ? call.heap().newInstance(call.type(1)).id : call.again());
    library.gives(UNSAFE, "allocateMemory0", call -> allocate(call, call.raw(1)));
    library.gives(UNSAFE, "reallocateMemory0", UnsafeModels::reallocate);
    library.does(UNSAFE, "freeMemory0", UnsafeModels::free);
    library.does(UNSAFE, "setMemory0", UnsafeModels::fill);
    library.does(UNSAFE, "copyMemory0", call -> copy(call, 1));
    library.does(UNSAFE, "copySwapMemory0", call -> copy(call, (int) call.raw(6)));
    library.ignores(UNSAFE, "invokeCleaner");
    library.ignores("sun/misc/Unsafe", "beforeMemoryAccess invokeCleaner");

    String handle = "java/lang/invoke/VarHandle";
    // The two partial fences are taken as the whole ones, as HotSpot may compile them.
    Map.of(
            Mode.FULL, "fullFence",
            Mode.ACQUIRE, "loadFence acquireFence loadLoadFence",
            Mode.RELEASE, "storeFence releaseFence storeStoreFence")
        .forEach(
            (mode, names) -> {
              library.does(UNSAFE, names, call -> call.run.memory.fence(mode));
              library.does(handle, names, call -> call.run.memory.fence(mode));
            });
  }

  /** The model of a method such as {@code getIntAcquire(Object, long)}. */
  static Optional<Native> access(VmMethod method) {
    Matcher name = ACCESS.matcher(method.name);
    if (!name.matches() || !method.descriptor.startsWith("(Ljava/lang/Object;J")) {
      return Optional.empty();
    }
    Access access = Access.of(name.group(1), name.group(3));
    Kind kind = Kind.valueOf(name.group(2).toUpperCase(Locale.ROOT));
    int operands = access.operands();
    return Optional.of(
        call ->
            access.perform(
                call.run.memory,
                place(call.heap(), call.raw(1), call.raw(2), kind),
                operands > 0 ? call.raw(3) : 0,
                operands > 1 ? call.raw(4) : 0,
                false));
  }

  static Place place(Heap heap, long base, long offset, Kind kind) {
    HeapObject object = heap.find(base);
    if (object == null || object.slots.length == 0) {
      return bytes(heap, base, offset, kind.bytes, kind);
    }
    int width = object.length >= 0 ? Kind.REFERENCE.bytes : FIELD_BYTES;
    long slot = (offset - HEADER) / width;
    if (offset < HEADER || slot >= object.slots.length) {
      throw crash("outside its object");
    }
    VmField field = object.length >= 0 ? null : object.fieldAt((int) slot);
    Kind held = field == null ? Kind.REFERENCE : field.kind;
    if (offset % width != 0
        || held.bytes != kind.bytes
        || (held == Kind.REFERENCE) != (kind == Kind.REFERENCE)) {
      throw new CannotRun("an Unsafe access that is not of its field's type is not modelled");
    }
    return field == null
        ? new Place(base, object, (int) slot, kind, null)
        : Place.of(base, object, field);
  }

  private static Place bytes(Heap heap, long base, long offset, long count, Kind kind) {
    boolean isNative = (int) base == 0;
    HeapObject object = isNative ? heap.findBlock(offset >>> 32) : heap.get(base);
    long at = isNative ? offset & 0xFFFFFFFFL : offset - HEADER;
    if (object == null || at < 0 || at + count > object.bytes.length || kind == Kind.REFERENCE) {
      throw crash("outside its object");
    }
    if (FREED.equals(object.model)) {
      throw crash("to freed memory");
    }
    return new Place(isNative ? object.id : base, object, (int) at, kind, null);
  }

  private static Thrown crash(String where) {
    return new Thrown(InternalError.class, "an Unsafe access " + where);
  }

  private static VmField field(Call call) {
    return (VmField) requireNonNull(call.object(1).model);
  }

  private static long offset(VmField field) {
    return HEADER + (long) FIELD_BYTES * field.slot;
  }

  private static boolean initialise(Call call) {
    return call.run.initialisers.ensure(call.thread, call.type(1));
  }

  private static long allocate(Call call, long size) {
    return (long) call.heap().newBlock(call.classes().load("[B"), size).id << 32;
  }

  private static long reallocate(Call call) {
    HeapObject old = bytes(call.heap(), 0, call.raw(1), 0, Kind.BYTE).object();
    long address = allocate(call, call.raw(2));
    int count = (int) Math.min(old.length, call.raw(2));
    call.run.memory.copy(old.id, 0, address >>> 32, 0, Kind.BYTE, count);
    free(call);
    return address;
  }

  private static void free(Call call) {
    call.thread.effects++;
    bytes(call.heap(), 0, call.raw(1), 0, Kind.BYTE).object().model = FREED;
  }

  private static void fill(Call call) {
    Place start = bytes(call.heap(), call.raw(1), call.raw(2), call.raw(3), Kind.BYTE);
    call.run.memory.fill(start.via(), start.at(), (int) call.raw(3), (byte) call.raw(4));
  }

  /** Reverses the bytes of each element of that {@code width}. */
  private static void copy(Call call, int width) {
    Place from = bytes(call.heap(), call.raw(1), call.raw(2), call.raw(5), Kind.BYTE);
    Place to = bytes(call.heap(), call.raw(3), call.raw(4), call.raw(5), Kind.BYTE);
    int count = (int) call.raw(5);
    Memory memory = call.run.memory;
    if (width == 1) {
      memory.copy(from.via(), from.at(), to.via(), to.at(), Kind.BYTE, count);
      return;
    }
    int buffer = call.heap().newArray(call.classes().load("[B"), count).id;
    memory.copy(from.via(), from.at(), buffer, 0, Kind.BYTE, count);
    for (int i = 0; i < count; i++) {
      memory.copy(buffer, i ^ (width - 1), to.via(), to.at() + i, Kind.BYTE, 1);
    }
  }
}
