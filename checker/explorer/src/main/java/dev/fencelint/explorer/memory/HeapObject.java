package dev.fencelint.explorer.memory;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** An object, an array, a block of native memory, or the statics of a class. */
public final class HeapObject {
  /** Other threads may reach it. */
  static final int SHARED = -1;

  /** The JDK made it before the run. Plain loads of it are no events until the run writes to it. */
  static final int INHERITED = -2;

  /** It never changes, so no access to it is an event. */
  static final int CONSTANT = -3;

  private static final long[] NO_SLOTS = {};
  private static final byte[] NO_BYTES = {};
  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  public final int id;
  public final VmClass type;

  /** An array's length, or -1. */
  public final int length;

  /** The newest value of each field, or of each element of an array of references. */
  public final long[] slots;

  /** The newest contents of an array of primitives, which can be accessed at any width. */
  public final byte[] bytes;

  /** What a model of the JDK keeps with it, such as the class that a {@code Class} stands for. */
  public @Nullable Object model;

  public @Nullable Object monitor;
  public boolean isNative;

  /** Whether the heap holds a copy of how it was before this run. */
  boolean isSaved;

  /** The one thread that can reach it so far, or one of the constants above. */
  int owner;

  @Nullable PrivateWrite lastPrivateWrite;
  FinalFields.@Nullable Freeze freeze;
  @Nullable Variables variables;

  HeapObject(int id, VmClass type, int length, int slots, int bytes, int owner) {
    this.id = id;
    this.type = type;
    this.length = length;
    this.slots = slots == 0 ? NO_SLOTS : new long[slots];
    this.bytes = bytes == 0 ? NO_BYTES : new byte[bytes];
    this.owner = owner;
  }

  public boolean holdsStatics() {
    return id == type.staticsObject;
  }

  /** The field in a slot of what is not an array. */
  public VmField fieldAt(int slot) {
    return (holdsStatics() ? type.statics : type.layout).get(slot);
  }

  public Kind elementKind() {
    return requireNonNull(type.component).kind;
  }

  /** The place of an element: an index into the slots, or an offset into the bytes. */
  public static int placeOf(int index, Kind kind) {
    return kind == Kind.REFERENCE ? index : index * kind.bytes;
  }

  public long get(int at, Kind kind) {
    if (bytes.length == 0) {
      return slots[at];
    }
    return switch (kind.bytes) {
      case 1 -> kind.narrow(bytes[at]);
      case 2 -> kind.narrow((short) SHORTS.get(bytes, at));
      case 4 -> (int) INTS.get(bytes, at);
      default -> (long) LONGS.get(bytes, at);
    };
  }

  /** Bypasses the memory model, so it is for filling in a new object. */
  public void set(int at, Kind kind, long value) {
    if (bytes.length == 0) {
      slots[at] = value;
      return;
    }
    switch (kind.bytes) {
      case 1 -> bytes[at] = (byte) value;
      case 2 -> SHORTS.set(bytes, at, (short) value);
      case 4 -> INTS.set(bytes, at, (int) value);
      default -> LONGS.set(bytes, at, value);
    }
  }

  public long get(String field) {
    return slots[type.field(field).slot];
  }

  /** Fills in a field of a new object. */
  public HeapObject with(String field, long value) {
    slots[type.field(field).slot] = value;
    return this;
  }

  public void markConstant() {
    if (owner != CONSTANT && variables == null) {
      owner = CONSTANT;
      lastPrivateWrite = null;
    }
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.LITTLE_ENDIAN);
  }
}
