package dev.fencelint.explorer.library;

import static dev.fencelint.explorer.library.Library.HOST;
import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.vm.Call;
import dev.fencelint.explorer.vm.Thrown;

/** Makes {@code VarHandle} objects, each of which keeps its {@link Target}. */
final class VarHandleModels {
  /** What a handle accesses. {@code type} is that of the variable. */
  sealed interface Target {
    VmClass type();
  }

  record OfField(VmField field, VmClass type) implements Target {}

  record OfElements(VmClass array, VmClass type) implements Target {}

  /** A view of a {@code byte[]} or a {@code ByteBuffer} as wider values. */
  record OfBytes(VmClass holder, VmClass type, boolean swapsBytes) implements Target {}

  private VarHandleModels() {}

  static void addTo(Library library) {
    library.gives(HOST, "fieldHandle", VarHandleModels::ofField);
    library.gives(
        HOST, "elementHandle", call -> handle(call, new OfElements(call.type(0), element(call))));
    library.gives(
        HOST,
        "viewHandle",
        call -> handle(call, new OfBytes(call.type(1), element(call), call.flag(2))));
    library.gives(
        "java/lang/invoke/VarHandle",
        "varType",
        call -> call.constants().mirror(target(call).type()));
    library.gives(
        "java/lang/invoke/VarHandle",
        "withInvokeExactBehavior withInvokeBehavior",
        call -> call.raw(0));
  }

  static Target target(Call call) {
    return (Target) requireNonNull(call.object(0).model);
  }

  private static VmClass element(Call call) {
    VmClass element = call.type(0).component;
    if (element == null) {
      throw new Thrown(IllegalArgumentException.class, "not an array: " + call.type(0).javaName());
    }
    return element;
  }

  private static long ofField(Call call) {
    VmField field = (VmField) requireNonNull(call.object(0).model);
    return handle(call, new OfField(field, call.classes().of(field.node.desc)));
  }

  private static long handle(Call call, Target target) {
    HeapObject handle = call.heap().newInstance(call.classes().load("java/lang/invoke/VarHandle"));
    handle.model = target;
    return handle.id;
  }
}
