package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.classes.Classes;
import dev.fencelint.explorer.classes.Code;
import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.HeapObject;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects that stand for strings, classes and statics, and the making of strings and arrays.
 */
public final class Constants {
  private final Classes classes;
  private final Heap heap;
  private final Map<String, HeapObject> interned = new HashMap<>();
  private final VmClass string;
  private final VmClass bytes;
  private final int valueSlot;
  private final int coderSlot;

  Constants(Classes classes, Heap heap) {
    this.classes = classes;
    this.heap = heap;
    string = classes.load("java/lang/String");
    bytes = classes.load("[B");
    valueSlot = string.field("value").slot;
    coderSlot = string.field("coder").slot;
  }

  public HeapObject intern(String text) {
    return interned.computeIfAbsent(text, key -> heap.lastingly(() -> newString(key)));
  }

  /** A reference to a new string, or the null reference. */
  public long string(@Nullable String text) {
    return text == null ? 0 : newString(text).id;
  }

  private HeapObject newString(String text) {
    boolean wide = text.chars().anyMatch(c -> c > 0xFF);
    Kind unit = wide ? Kind.CHAR : Kind.BYTE;
    HeapObject value = heap.newArray(bytes, (long) text.length() * unit.bytes);
    for (int i = 0; i < text.length(); i++) {
      value.set(i * unit.bytes, unit, text.charAt(i));
    }
    value.markConstant();
    HeapObject result = heap.newInstance(string);
    result.slots[valueSlot] = value.id;
    result.slots[coderSlot] = wide ? 1 : 0;
    return result;
  }

  public String text(HeapObject object) {
    HeapObject value = heap.get(object.slots[valueSlot]);
    int width = object.slots[coderSlot] == 0 ? 1 : 2;
    char[] chars = new char[value.length / width];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = (char) (width == 1 ? value.bytes[i] & 0xFF : value.get(2 * i, Kind.CHAR));
    }
    return new String(chars);
  }

  /** A new array of references. */
  public HeapObject array(String elementClass, LongStream references) {
    long[] elements = references.toArray();
    HeapObject array = heap.newArray(classes.arrayOf(classes.load(elementClass)), elements.length);
    System.arraycopy(elements, 0, array.slots, 0, elements.length);
    return array;
  }

  /** A new {@code Class[]}. */
  public long mirrors(Stream<VmClass> types) {
    return array("java/lang/Class", types.mapToLong(this::mirror)).id;
  }

  /** A reference to the {@code Class} object of a type, or the null reference. */
  public int mirror(@Nullable VmClass type) {
    if (type == null) {
      return 0;
    }
    if (type.mirror == 0) {
      HeapObject mirror = heap.lastingly(() -> heap.newInstance(classes.load("java/lang/Class")));
      mirror.model = type;
      type.mirror = mirror.with("componentType", mirror(type.component)).id;
    }
    return type.mirror;
  }

  public HeapObject statics(VmClass type) {
    if (type.staticsObject == 0) {
      HeapObject statics = heap.newStatics(type);
      type.staticsObject = statics.id;
      for (VmField field : type.statics) {
        if (field.node.value instanceof Number number) {
          statics.slots[field.slot] = Code.bits(number);
        } else if (field.node.value instanceof String text) {
          statics.slots[field.slot] = intern(text).id;
        }
      }
    }
    return heap.get(type.staticsObject);
  }
}
