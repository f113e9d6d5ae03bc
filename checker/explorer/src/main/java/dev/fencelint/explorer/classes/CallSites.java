package dev.fencelint.explorer.classes;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Links each call that the JVM would link through method handles, to a plain static method. */
public final class CallSites {
  private static final String BUILDER = "java/lang/StringBuilder";
  private static final String HANDLES = Classes.GUEST + "Handles";

  private final Generator generator;
  private final Lambdas lambdas;

  public CallSites(Classes classes, Generator generator) {
    this.generator = generator;
    lambdas = new Lambdas(classes, generator);
  }

  public VmMethod link(VmClass host, InvokeDynamicInsnNode site) {
    return switch (site.bsm.getOwner()) {
      case "java/lang/invoke/LambdaMetafactory" -> lambdas.factory(host, site);
      case "java/lang/invoke/StringConcatFactory" ->
          generator.method(site.desc, code -> concatenate(code, site));
      case "java/lang/runtime/ObjectMethods" ->
          generator.method(site.desc, code -> recordMethod(code, host, site));
      case "java/lang/runtime/SwitchBootstraps" ->
          generator.method(site.desc, code -> patternSwitch(code, site));
      default -> generator.method(site.desc, code -> bootstrap(code, site));
    };
  }

  /** Stands for {@code MethodHandle.invoke} with that descriptor. */
  public VmMethod handleInvoker(String descriptor) {
    return generator.method(
        "(Ljava/lang/Object;" + descriptor.substring(1),
        code -> {
          code.loadArg(0);
          invokeHandle(code, 1);
        });
  }

  /** A native method of that descriptor, for a model of one call of a {@code VarHandle}. */
  public VmMethod accessor(String name, String descriptor) {
    ClassNode node = generator.newClass(Classes.GUEST + "Access");
    node.methods.add(new MethodNode(Opcodes.ACC_NATIVE, name, descriptor, null, null));
    return generator.define(node, Origin.GUEST).method(name, descriptor);
  }

  private static void invokeHandle(GeneratorAdapter code, int firstArgument) {
    Type[] arguments = code.getArgumentTypes();
    code.push(arguments.length - firstArgument);
    code.newArray(Generator.OBJECT);
    for (int i = firstArgument; i < arguments.length; i++) {
      code.dup();
      code.push(i - firstArgument);
      code.loadArg(i);
      code.valueOf(arguments[i]);
      code.arrayStore(Generator.OBJECT);
    }
    callStatic(
        code, HANDLES, "invoke", "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;");
    Generator.convert(code, Generator.OBJECT, code.getReturnType());
  }

  /** A library's own bootstrap method, which here runs at every call. */
  private static void bootstrap(GeneratorAdapter code, InvokeDynamicInsnNode site) {
    if (site.bsmArgs.length > 0 || Type.getArgumentCount(site.bsm.getDesc()) != 3) {
      throw new CannotRun("invokedynamic through " + site.bsm.getOwner() + " is not modelled");
    }
    String lookup = "()Ljava/lang/invoke/MethodHandles$Lookup;";
    callStatic(code, "java/lang/invoke/MethodHandles", "lookup", lookup);
    code.push(site.name);
    code.push(site.desc);
    callStatic(code, HANDLES, "methodType", "(Ljava/lang/String;)Ljava/lang/invoke/MethodType;");
    callStatic(code, site.bsm.getOwner(), site.bsm.getName(), site.bsm.getDesc());
    callVirtual(
        code, "java/lang/invoke/CallSite", "getTarget", "()Ljava/lang/invoke/MethodHandle;");
    invokeHandle(code, 0);
  }

  private static void concatenate(GeneratorAdapter code, InvokeDynamicInsnNode site) {
    Type[] arguments = code.getArgumentTypes();
    String recipe =
        site.bsmArgs.length == 0 ? "\1".repeat(arguments.length) : (String) site.bsmArgs[0];
    newBuilder(code);
    int argument = 0;
    int constant = 1;
    for (String piece : recipe.split("(?=[\1\2])|(?<=[\1\2])", -1)) {
      if (piece.equals("\1")) {
        code.loadArg(argument);
        append(code, arguments[argument++]);
      } else if (!piece.isEmpty()) {
        append(code, piece.equals("\2") ? site.bsmArgs[constant++].toString() : piece);
      }
    }
    callVirtual(code, BUILDER, "toString", "()Ljava/lang/String;");
  }

  private static void recordMethod(
      GeneratorAdapter code, VmClass host, InvokeDynamicInsnNode site) {
    List<Handle> fields = Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
    switch (site.name) {
      case "toString" -> {
        newBuilder(code);
        append(code, host.simpleName() + "[");
        for (int i = 0; i < fields.size(); i++) {
          append(code, (i == 0 ? "" : ", ") + fields.get(i).getName() + "=");
          append(code, component(code, 0, fields.get(i)));
        }
        append(code, "]");
        callVirtual(code, BUILDER, "toString", "()Ljava/lang/String;");
      }
      case "hashCode" -> {
        code.push(0);
        for (Handle field : fields) {
          code.push(31);
          code.visitInsn(Opcodes.IMUL);
          code.valueOf(component(code, 0, field));
          callStatic(code, "java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
          code.visitInsn(Opcodes.IADD);
        }
      }
      default -> recordEquals(code, host, fields);
    }
  }

  private static void recordEquals(GeneratorAdapter code, VmClass host, List<Handle> fields) {
    Label different = new Label();
    Label same = new Label();
    code.loadArgs();
    code.visitJumpInsn(Opcodes.IF_ACMPEQ, same);
    code.loadArg(1);
    code.instanceOf(Type.getObjectType(host.name));
    code.visitJumpInsn(Opcodes.IFEQ, different);
    for (Handle field : fields) {
      code.valueOf(component(code, 0, field));
      code.valueOf(component(code, 1, field));
      callStatic(code, "java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
      code.visitJumpInsn(Opcodes.IFEQ, different);
    }
    code.mark(same);
    code.push(true);
    code.returnValue();
    code.mark(different);
    code.push(false);
  }

  private static Type component(GeneratorAdapter code, int argument, Handle field) {
    code.loadArg(argument);
    code.visitFieldInsn(Opcodes.GETFIELD, field.getOwner(), field.getName(), field.getDesc());
    return Type.getType(field.getDesc());
  }

  /** Yields -1 for null, or the index of the first label from the second argument on that fits. */
  private static void patternSwitch(GeneratorAdapter code, InvokeDynamicInsnNode site) {
    if (Generator.isPrimitive(code.getArgumentTypes()[0])) {
      throw new CannotRun("a pattern switch on a primitive type is not modelled");
    }
    Label present = new Label();
    code.loadArg(0);
    code.ifNonNull(present);
    code.push(-1);
    code.returnValue();
    code.mark(present);
    for (int i = 0; i < site.bsmArgs.length; i++) {
      Label next = new Label();
      code.loadArg(1);
      code.push(i);
      code.ifICmp(GeneratorAdapter.GT, next);
      code.loadArg(0);
      testLabel(code, site.bsmArgs[i], site.name.equals("enumSwitch"));
      code.visitJumpInsn(Opcodes.IFEQ, next);
      code.push(i);
      code.returnValue();
      code.mark(next);
    }
    code.push(site.bsmArgs.length);
  }

  private static void testLabel(GeneratorAdapter code, Object label, boolean onEnum) {
    String labels = Classes.GUEST + "SwitchLabels";
    if (label instanceof Type type && !Generator.isPrimitive(type)) {
      code.instanceOf(type);
    } else if (label instanceof Integer number) {
      code.push(number);
      callStatic(code, labels, "isNumber", "(Ljava/lang/Object;I)Z");
    } else if (label instanceof String text) {
      code.push(text);
      callStatic(
          code, labels, onEnum ? "isNamed" : "isText", "(Ljava/lang/Object;Ljava/lang/String;)Z");
    } else if (label instanceof ConstantDynamic constant
        && constant.getDescriptor().equals("Ljava/lang/Enum$EnumDesc;")) {
      ConstantDynamic type = (ConstantDynamic) constant.getBootstrapMethodArgument(1);
      code.push((String) type.getBootstrapMethodArgument(1));
      code.push((String) constant.getBootstrapMethodArgument(2));
      callStatic(
          code, labels, "isConstant", "(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/String;)Z");
    } else {
      throw new CannotRun("the switch label " + label + " is not modelled");
    }
  }

  private static void newBuilder(GeneratorAdapter code) {
    code.newInstance(Type.getObjectType(BUILDER));
    code.dup();
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, BUILDER, "<init>", "()V", false);
  }

  private static void append(GeneratorAdapter code, String text) {
    code.push(text);
    append(code, Generator.STRING);
  }

  private static void append(GeneratorAdapter code, Type type) {
    Type parameter =
        switch (type.getSort()) {
          case Type.BYTE, Type.SHORT -> Type.INT_TYPE;
          case Type.ARRAY, Type.OBJECT -> type.equals(Generator.STRING) ? type : Generator.OBJECT;
          default -> type;
        };
    callVirtual(code, BUILDER, "append", "(" + parameter + ")L" + BUILDER + ";");
  }

  private static void callStatic(GeneratorAdapter code, String owner, String name, String type) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, type, false);
  }

  private static void callVirtual(GeneratorAdapter code, String owner, String name, String type) {
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, name, type, false);
  }
}
