package dev.fencelint.explorer.classes;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** A method. Its code is read when it is first called. */
public final class VmMethod {
  public final VmClass owner;
  public final MethodNode node;
  public final String name;
  public final String descriptor;
  public final Kind result;

  /** The kind of each argument, the receiver first. */
  public final Kind[] arguments;

  /** Where each argument lies among the locals. */
  public final int[] offsets;

  public final int argumentSlots;

  /** Whether its return freezes final fields that refer to other objects. */
  public final boolean freezes;

  /** What the interpreter runs for it, once it has been called: its own code or a model. */
  public @Nullable Object implementation;

  private @Nullable Code code;

  VmMethod(VmClass owner, MethodNode node) {
    this.owner = owner;
    this.node = node;
    name = node.name;
    descriptor = node.desc;
    result = Kind.of(descriptor.substring(descriptor.indexOf(')') + 1));
    Type[] types = Type.getArgumentTypes(descriptor);
    int first = isStatic() ? 0 : 1;
    arguments = new Kind[first + types.length];
    offsets = new int[arguments.length];
    int slots = 0;
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = i < first ? Kind.REFERENCE : Kind.of(types[i - first].getDescriptor());
      offsets[i] = slots;
      slots += arguments[i].slots;
    }
    argumentSlots = slots;
    freezes = name.equals("<init>") && owner.declaresFinalReferences();
  }

  public boolean is(int flags) {
    return (node.access & flags) != 0;
  }

  public boolean isStatic() {
    return is(Opcodes.ACC_STATIC);
  }

  public Code code() {
    if (code == null) {
      code = new Code(this, owner.withInstructions(node));
    }
    return code;
  }

  @Override
  public String toString() {
    return owner.javaName() + "." + name;
  }
}
