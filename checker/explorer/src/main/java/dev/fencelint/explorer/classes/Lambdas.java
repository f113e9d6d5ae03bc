package dev.fencelint.explorer.classes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Makes the class of a lambda or a method reference, as {@code LambdaMetafactory} would. */
public final class Lambdas {
  /** The name of the static method that makes an instance. */
  public static final String FACTORY = "<new>";

  private static final int SERIALIZABLE = 1;
  private static final int MARKERS = 2;
  private static final int BRIDGES = 4;

  private final Classes classes;
  private final Generator generator;

  Lambdas(Classes classes, Generator generator) {
    this.classes = classes;
    this.generator = generator;
  }

  /** A static method that takes the captured values and returns the function object. */
  VmMethod factory(VmClass host, InvokeDynamicInsnNode site) {
    ClassNode node = generator.newClass(host.name + "$$Lambda");
    Type self = Type.getObjectType(node.name);
    node.interfaces.add(Type.getReturnType(site.desc).getInternalName());
    Handle target = (Handle) site.bsmArgs[1];
    Type[] captured = Type.getArgumentTypes(site.desc);
    addFields(node, captured, target);

    for (Type signature : signatures(site, node)) {
      Generator.addMethod(
          node,
          Opcodes.ACC_PUBLIC,
          site.name,
          signature.getDescriptor(),
          code -> forward(code, node, target, (Type) site.bsmArgs[2]));
    }
    String constructor = Type.getMethodDescriptor(Type.VOID_TYPE, captured);
    Generator.addMethod(
        node,
        0,
        "<init>",
        constructor,
        code -> {
          for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.loadArg(i);
            code.putField(self, node.fields.get(i).name, captured[i]);
          }
        });
    Generator.addMethod(
        node,
        Opcodes.ACC_STATIC,
        FACTORY,
        site.desc,
        code -> {
          code.newInstance(self);
          code.dup();
          code.loadArgs();
          code.visitMethodInsn(Opcodes.INVOKESPECIAL, node.name, "<init>", constructor, false);
        });
    return generator.define(node, host.origin).method(FACTORY, site.desc);
  }

  /** Each field is named after the variable that it captures, for the reports. */
  private void addFields(ClassNode node, Type[] captured, Handle target) {
    VmMethod body =
        target.getName().startsWith("lambda$")
            ? classes.load(target.getOwner()).declaredMethod(target.getName(), target.getDesc())
            : null;
    int slot = 0;
    for (Type type : captured) {
      Optional<String> name = body == null ? Optional.empty() : body.code().parameterName(slot);
      node.fields.add(
          new FieldNode(
              Opcodes.ACC_FINAL, name.orElse("arg$" + slot), type.getDescriptor(), null, null));
      slot += type.getSize();
    }
  }

  /** Also adds the further interfaces that {@code altMetafactory} may ask for. */
  private static Set<Type> signatures(InvokeDynamicInsnNode site, ClassNode node) {
    Set<Type> signatures = new LinkedHashSet<>(List.of((Type) site.bsmArgs[0]));
    Iterator<Object> rest = Arrays.stream(site.bsmArgs).skip(3).iterator();
    int flags = rest.hasNext() ? (Integer) rest.next() : 0;
    if ((flags & SERIALIZABLE) != 0) {
      node.interfaces.add("java/io/Serializable");
    }
    for (int n = (flags & MARKERS) == 0 ? 0 : (Integer) rest.next(); n > 0; n--) {
      node.interfaces.add(((Type) rest.next()).getInternalName());
    }
    for (int n = (flags & BRIDGES) == 0 ? 0 : (Integer) rest.next(); n > 0; n--) {
      signatures.add((Type) rest.next());
    }
    return signatures;
  }

  private static void forward(GeneratorAdapter code, ClassNode node, Handle target, Type exact) {
    Type owner = Type.getObjectType(target.getOwner());
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    Type result = Type.getReturnType(target.getDesc());
    if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
      code.newInstance(owner);
      code.dup();
      result = owner;
    } else if (target.getTag() != Opcodes.H_INVOKESTATIC) {
      wanted.add(0, owner);
    }
    for (FieldNode field : node.fields) {
      code.loadThis();
      code.visitFieldInsn(Opcodes.GETFIELD, node.name, field.name, field.desc);
    }
    Type[] given = code.getArgumentTypes();
    for (int i = 0; i < given.length; i++) {
      code.loadArg(i);
      Generator.convert(code, given[i], exact.getArgumentTypes()[i]);
      Generator.convert(code, exact.getArgumentTypes()[i], wanted.get(node.fields.size() + i));
    }
    int opcode =
        switch (target.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          default -> Opcodes.INVOKESPECIAL;
        };
    code.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    Generator.convert(code, result, code.getReturnType());
  }
}
