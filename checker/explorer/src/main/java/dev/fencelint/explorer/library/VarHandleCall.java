package dev.fencelint.explorer.library;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.library.VarHandleModels.OfBytes;
import dev.fencelint.explorer.library.VarHandleModels.OfElements;
import dev.fencelint.explorer.library.VarHandleModels.OfField;
import dev.fencelint.explorer.library.VarHandleModels.Target;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.vm.Call;
import dev.fencelint.explorer.vm.Native;
import dev.fencelint.explorer.vm.Thrown;
import java.lang.invoke.WrongMethodTypeException;
import java.nio.ReadOnlyBufferException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** One place in the code that calls an access method of a {@code VarHandle}. */
final class VarHandleCall implements Native {
  private static final Pattern NAME = Pattern.compile(Access.VERBS + Access.ORDERS);

  /** From this JDK on, only direct buffers can be viewed atomically. */
  private static final int STRICT_VIEWS = 23;

  private final Access access;
  private final String resultType;
  private @Nullable VmClass resultClass;

  VarHandleCall(VmMethod method) {
    Matcher name = NAME.matcher(method.name);
    if (!name.matches()) {
      throw new CannotRun("VarHandle." + method.name + " is not modelled");
    }
    access = Access.of(name.group(1), name.group(2));
    resultType = Type.getReturnType(method.descriptor).getDescriptor();
  }

  @Override
  public long run(Call call) {
    Target target = VarHandleModels.target(call);
    int coordinates = target instanceof OfField of ? (of.field().isStatic() ? 0 : 1) : 2;
    int operands = access.operands();
    if (call.method.arguments.length != 1 + coordinates + operands) {
      throw wrongType(call);
    }
    if (target instanceof OfField of
        && of.field().isStatic()
        && !call.run.initialisers.ensure(call.thread, of.field().owner)) {
      return call.again();
    }
    Place place = place(call, target);
    long first = operands > 0 ? argument(call, 1 + coordinates, target.type()) : 0;
    long second = operands > 1 ? argument(call, 2 + coordinates, target.type()) : 0;
    if (target instanceof OfElements && place.kind() == Kind.REFERENCE) {
      call.run.checkElement(place.object(), operands > 1 ? second : first);
    }
    boolean swaps = target instanceof OfBytes view && view.swapsBytes();
    long result = access.perform(call.run.memory, place, first, second, swaps);
    if (call.method.result == Kind.VOID) {
      return 0;
    }
    if (resultClass == null) {
      resultClass = call.classes().of(resultType);
    }
    return convert(call, result, access.yieldsSuccess() ? Kind.BOOLEAN : place.kind(), resultClass);
  }

  private Place place(Call call, Target target) {
    if (target instanceof OfField of) {
      VmField field = of.field();
      if (field.isFinal() && access.mode().writes()) {
        throw new Thrown(UnsupportedOperationException.class, null);
      }
      long holder =
          field.isStatic()
              ? call.constants().statics(field.owner).id
              : argument(call, 1, field.owner);
      return Place.of(holder, call.run.object(holder), field);
    }
    Kind kind = target.type().kind;
    int index =
        call.method.arguments[2] == Kind.INT
            ? call.integer(2)
            : (int) argument(call, 2, call.classes().of("I"));
    if (target instanceof OfElements of) {
      HeapObject array = call.run.object(argument(call, 1, of.array()));
      if (index < 0 || index >= array.length) {
        throw Thrown.badIndex(index, array.length);
      }
      return new Place(call.raw(1), array, HeapObject.placeOf(index, kind), kind, null);
    }
    return view(call, call.run.object(argument(call, 1, ((OfBytes) target).holder())), index, kind);
  }

  private Place view(Call call, HeapObject holder, int index, Kind kind) {
    boolean isArray = holder.length >= 0;
    long length = isArray ? holder.length : holder.get("limit");
    if (index < 0 || index > length - kind.bytes) {
      boolean isOfArray = isArray && Runtime.version().feature() >= STRICT_VIEWS;
      Thrown bad = Thrown.badIndex(index, (int) length - kind.bytes + 1);
      throw isOfArray ? bad : new Thrown(IndexOutOfBoundsException.class, bad.getMessage());
    }
    if (!isArray && access.mode().writes() && holder.get("isReadOnly") != 0) {
      throw new Thrown(ReadOnlyBufferException.class, null);
    }
    long base =
        isArray
            ? call.raw(1)
            : call.run.memory.loadSettled(call.raw(1), holder, holder.type.field("hb"));
    long offset = index + (isArray ? UnsafeModels.HEADER : holder.get("address"));
    if (!access.mode().isPlain()) {
      if ((int) base != 0 && Runtime.version().feature() >= STRICT_VIEWS) {
        throw isArray
            ? new Thrown(UnsupportedOperationException.class, null)
            : new Thrown(
                IllegalStateException.class, "Atomic access not supported for heap buffer");
      }
      if (offset % kind.bytes != 0) {
        throw new Thrown(IllegalStateException.class, "Misaligned access at index: " + index);
      }
    }
    return UnsafeModels.place(call.heap(), base, offset, kind);
  }

  private static long argument(Call call, int index, VmClass wanted) {
    return convert(call, call.raw(index), call.method.arguments[index], wanted);
  }

  /** Converts as {@code MethodHandle.asType} does. */
  private static long convert(Call call, long value, Kind kind, VmClass wanted) {
    if (wanted.kind == Kind.REFERENCE) {
      long reference = kind == Kind.REFERENCE ? value : box(call, value, kind);
      HeapObject object = call.heap().find(reference);
      if (object != null && !object.type.isSubtypeOf(wanted)) {
        throw kind == Kind.REFERENCE ? Thrown.badCast(object.type, wanted) : wrongType(call);
      }
      return reference;
    }
    if (kind == Kind.REFERENCE) {
      HeapObject box = call.run.object(value);
      for (Kind held : Kind.values()) {
        if (held.box.equals(box.type.name) && held.widensTo(wanted.kind)) {
          return held.widen(box.get("value"), wanted.kind);
        }
      }
      throw Thrown.badCast(box.type, call.classes().load(wanted.kind.box));
    }
    if (kind != wanted.kind && !kind.widensTo(wanted.kind)) {
      throw wrongType(call);
    }
    return kind.widen(value, wanted.kind);
  }

  /** As {@code valueOf}, with its shared objects for small values. */
  private static long box(Call call, long value, Kind kind) {
    VmClass type = call.classes().load(kind.box);
    if (kind == Kind.BOOLEAN) {
      return readStatic(call, type, value == 0 ? "FALSE" : "TRUE");
    }
    if (kind != Kind.FLOAT && kind != Kind.DOUBLE && value == (byte) value) {
      VmClass cache = call.classes().load(kind.box + "$" + type.simpleName() + "Cache");
      int index = (int) value - (kind == Kind.CHAR ? 0 : Byte.MIN_VALUE);
      return call.heap().get(readStatic(call, cache, "cache")).slots[index];
    }
    return call.heap().newInstance(type).with("value", value).id;
  }

  private static long readStatic(Call call, VmClass type, String field) {
    call.run.initialisers.ensure(call.thread, type);
    return call.constants().statics(type).slots[type.field(field).slot];
  }

  private static Thrown wrongType(Call call) {
    return new Thrown(
        WrongMethodTypeException.class,
        "the handle does not fit the call " + call.method.name + call.method.descriptor);
  }
}
