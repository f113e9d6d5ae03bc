package dev.fencelint.explorer.classes;

import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Writes the small classes that stand in for what the JVM would link or generate. */
public final class Generator {
  public static final Type OBJECT = Type.getType(Object.class);
  static final Type STRING = Type.getType(String.class);

  private final Classes classes;
  private int count;

  public Generator(Classes classes) {
    this.classes = classes;
  }

  /** A static method in a class of its own. {@code body} leaves the result on the stack. */
  public VmMethod method(String descriptor, Consumer<GeneratorAdapter> body) {
    ClassNode node = newClass(Classes.GUEST + "Generated");
    addMethod(node, Opcodes.ACC_STATIC, "run", descriptor, body);
    return define(node, Origin.GUEST).method("run", descriptor);
  }

  ClassNode newClass(String stem) {
    ClassNode node = new ClassNode();
    node.name = stem + "$" + ++count;
    node.superName = OBJECT.getInternalName();
    node.access = Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
    return node;
  }

  VmClass define(ClassNode node, Origin origin) {
    VmClass type = classes.define(node, null, origin);
    type.isReady = true;
    return type;
  }

  static void addMethod(
      ClassNode owner,
      int access,
      String name,
      String descriptor,
      Consumer<GeneratorAdapter> body) {
    MethodNode method = new MethodNode(access, name, descriptor, null, null);
    GeneratorAdapter code = new GeneratorAdapter(method, access, name, descriptor);
    body.accept(code);
    code.returnValue();
    // No instruction pushes more than two slots, so these bounds hold without an analysis.
    method.maxStack = 2 * method.instructions.size();
    method.maxLocals = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof VarInsnNode variable) {
        method.maxLocals = Math.max(method.maxLocals, variable.var + 2);
      }
    }
    owner.methods.add(method);
  }

  static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  /** Converts the top of the stack, by boxing, unboxing, widening or a cast. */
  public static void convert(GeneratorAdapter code, Type from, Type to) {
    if (from.equals(to)) {
      return;
    }
    if (to.getSort() == Type.VOID) {
      code.visitInsn(from.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
    } else if (from.getSort() == Type.VOID) {
      code.visitInsn(Opcodes.ACONST_NULL);
    } else if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (from.getDescriptor().equals("Ljava/lang/Character;") && isPrimitive(to)) {
      code.unbox(Type.CHAR_TYPE);
      code.cast(Type.CHAR_TYPE, to);
    } else {
      code.unbox(to);
    }
  }
}
