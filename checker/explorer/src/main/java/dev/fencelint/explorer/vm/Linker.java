package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.classes.CallSites;
import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Classes;
import dev.fencelint.explorer.classes.Generator;
import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.Lambdas;
import dev.fencelint.explorer.classes.Origin;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Heap;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Resolves what instructions name, when they first run. */
final class Linker {
  private final Classes classes;
  private final Generator generator;
  private final Constants constants;
  private final Heap heap;
  private final Native.Source natives;
  private final CallSites callSites;
  private final Map<String, VmMethod> throwers = new HashMap<>();

  Linker(Machine machine, Native.Source natives) {
    classes = machine.classes;
    generator = machine.generator;
    constants = machine.constants;
    heap = machine.heap;
    this.natives = natives;
    callSites = new CallSites(classes, generator);
  }

  VmClass type(Insn insn) {
    if (insn.type == null) {
      insn.type = classes.load(typeName(insn));
    }
    return insn.type;
  }

  private static String typeName(Insn insn) {
    if (insn.node instanceof IntInsnNode primitive) {
      return "[" + "ZCFDBSIJ".charAt(primitive.operand - Opcodes.T_BOOLEAN);
    }
    if (insn.node instanceof MultiANewArrayInsnNode array) {
      return array.desc;
    }
    String name = ((TypeInsnNode) insn.node).desc;
    return insn.opcode == Opcodes.ANEWARRAY ? "[" + Type.getObjectType(name).getDescriptor() : name;
  }

  VmField field(Insn insn) {
    if (insn.field == null) {
      FieldInsnNode named = (FieldInsnNode) insn.node;
      insn.field = classes.load(named.owner).field(named.name);
    }
    return insn.field;
  }

  /** Turns an {@code ldc} of a string or a class into the push of a reference. */
  void constant(Insn insn) {
    Object value = ((LdcInsnNode) insn.node).cst;
    if (value instanceof String text) {
      insn.constant = constants.intern(text).id;
    } else if (value instanceof Type type && type.getSort() != Type.METHOD) {
      insn.constant = constants.mirror(classes.load(type.getInternalName()));
    } else {
      throw new CannotRun("the constant " + value + " is not modelled");
    }
    insn.opcode = Insn.CONSTANT;
  }

  VmMethod callee(Insn insn) {
    if (insn.callee == null) {
      insn.callee = resolve(insn);
    }
    return insn.callee;
  }

  private VmMethod resolve(Insn insn) {
    if (insn.node instanceof InvokeDynamicInsnNode site) {
      insn.opcode = Opcodes.INVOKESTATIC;
      VmMethod target = callSites.link(insn.method.owner, site);
      if (target.name.equals(Lambdas.FACTORY) && target.arguments.length == 0) {
        // As on the JVM, a lambda that captures nothing is one object.
        int instance = heap.lastingly(() -> heap.newInstance(target.owner)).id;
        target.implementation = (Native) call -> instance;
      }
      return target;
    }
    MethodInsnNode named = (MethodInsnNode) insn.node;
    VmClass owner = classes.load(named.owner);
    if (named.owner.equals("java/lang/invoke/VarHandle") && isPolymorphic(owner, named)) {
      insn.opcode = Opcodes.INVOKESPECIAL;
      VmMethod accessor = callSites.accessor(named.name, named.desc);
      accessor.implementation = natives.accessor(accessor);
      return accessor;
    }
    if (named.owner.equals("java/lang/invoke/MethodHandle") && isPolymorphic(owner, named)) {
      insn.opcode = Opcodes.INVOKESTATIC;
      return callSites.handleInvoker(named.desc);
    }
    return owner.method(named.name, named.desc);
  }

  private static boolean isPolymorphic(VmClass owner, MethodInsnNode call) {
    return !call.name.equals("invokeWithArguments")
        && owner.node.methods.stream()
            .anyMatch(m -> m.name.equals(call.name) && m.desc.startsWith("([Ljava/lang/Object;)"));
  }

  /** The method's {@link Code} or its {@link Native}. */
  Object implementation(VmMethod method) {
    if (method.implementation == null) {
      Native model = natives.find(method);
      if (model == null && method.is(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) {
        throw new CannotRun(
            method.owner.origin == Origin.JDK
                ? method + " is not modelled"
                : method + " has no bytecode");
      }
      method.implementation = model == null ? method.code() : model;
    }
    return method.implementation;
  }

  /** The method that initialises the class that it is given. */
  VmMethod initialise() {
    return classes.load(Classes.GUEST + "Launcher").method("initialise", "(Ljava/lang/Class;)V");
  }

  /** A method that throws an exception of that class, with the message that it is given. */
  VmMethod thrower(String exception) {
    return throwers.computeIfAbsent(
        exception,
        name ->
            generator.method(
                "(Ljava/lang/String;)V",
                code -> {
                  code.newInstance(Type.getObjectType(name));
                  code.dup();
                  boolean takesMessage =
                      classes.load(name).declaredMethod("<init>", "(Ljava/lang/String;)V") != null;
                  if (takesMessage) {
                    code.loadArg(0);
                  }
                  String descriptor = takesMessage ? "(Ljava/lang/String;)V" : "()V";
                  code.visitMethodInsn(Opcodes.INVOKESPECIAL, name, "<init>", descriptor, false);
                  code.throwException();
                }));
  }
}
