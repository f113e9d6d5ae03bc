package dev.fencelint.explorer.library;

import static dev.fencelint.explorer.library.Library.HOST;
import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.Classes;
import dev.fencelint.explorer.classes.Generator;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.vm.Call;
import dev.fencelint.explorer.vm.Constants;
import dev.fencelint.explorer.vm.Thrown;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.RecordComponentNode;

/** Fields, methods and constructors as objects, and their use through generated code. */
final class ReflectionModels {
  private static final String CLASS = "java/lang/Class";
  private static final String REFLECT = "java/lang/reflect/";
  private static final String FACTORY = "jdk/internal/reflect/ReflectionFactory";
  private static final String BRIDGE =
      "(Ljava/lang/Object;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;";

  private record Use(Object member, boolean writes) {}

  private final Map<Use, VmMethod> bridges = new HashMap<>();

  void addTo(Library library) {
    library.gives(CLASS, "getDeclaredFields0", ReflectionModels::fields);
    library.gives(CLASS, "getDeclaredMethods0", call -> methods(call, "Method"));
    library.gives(CLASS, "getDeclaredConstructors0", call -> methods(call, "Constructor"));
    library.gives(CLASS, "getRecordComponents0", ReflectionModels::components);
    library.gives(HOST, "findField", ReflectionModels::findField);
    library.gives(HOST, "findMethod", ReflectionModels::findMethod);
    library.gives(HOST, "use", call -> call.passTo(bridge(call)));
    // Each of these objects is new, so it need not be copied.
    library.gives(
        FACTORY, "copyField copyMethod leafCopyMethod copyConstructor", call -> call.raw(1));
    library.ignores("jdk/internal/reflect/Reflection", "ensureMemberAccess ensureNativeAccess");
    library.tests("jdk/internal/reflect/Reflection", "verifyMemberAccess", call -> true);
    library.tests(REFLECT + "AccessibleObject", "checkCanSetAccessible", call -> true);
    library.ignores(REFLECT + "AccessibleObject", "checkAccess");
    library.ignores(REFLECT + "Executable", "getParameters0");
    String annotations = "reading annotations is not modelled";
    library.refuses(CLASS, "annotationData", annotations);
    library.refuses(REFLECT + "Field", "declaredAnnotations", annotations);
    library.refuses(REFLECT + "RecordComponent", "declaredAnnotations", annotations);
    library.refuses(
        REFLECT + "Executable", "declaredAnnotations sharedGetParameterAnnotations", annotations);

    library.gives(REFLECT + "Array", "newArray", ReflectionModels::newArray);
    library.gives(REFLECT + "Array", "getLength", call -> array(call).length);
  }

  private static HeapObject array(Call call) {
    if (call.object(0).length < 0) {
      throw new Thrown(IllegalArgumentException.class, "Argument is not an array");
    }
    return call.object(0);
  }

  private static long newArray(Call call) {
    if (call.integer(1) < 0) {
      throw new Thrown(NegativeArraySizeException.class, String.valueOf(call.integer(1)));
    }
    return call.heap().newArray(call.classes().arrayOf(call.type(0)), call.integer(1)).id;
  }

  private static long fields(Call call) {
    LongStream fields =
        call.type(0).declaredFields.stream()
            .filter(field -> !call.flag(1) || (field.node.access & Opcodes.ACC_PUBLIC) != 0)
            .mapToLong(field -> field(call, field));
    return call.constants().array(REFLECT + "Field", fields).id;
  }

  private static long findField(Call call) {
    VmField field = call.type(0).findField(call.text(1));
    return field == null ? 0 : field(call, field);
  }

  private static long findMethod(Call call) {
    VmMethod method = call.type(0).findMethod(call.text(1), call.text(2));
    return method == null ? 0 : method(call, method);
  }

  private static long field(Call call, VmField field) {
    return member(call, "Field", field, field.owner, field.node.signature)
        .with("modifiers", field.node.access & 0xFFFF)
        .with("name", call.constants().intern(field.name).id)
        .with("type", call.constants().mirror(call.classes().of(field.node.desc)))
        .id;
  }

  private static long methods(Call call, String sort) {
    LongStream methods =
        call.type(0).declaredMethods().stream()
            .filter(m -> sort.equals("Method") ? !m.name.startsWith("<") : m.name.equals("<init>"))
            .filter(method -> !call.flag(1) || method.is(Opcodes.ACC_PUBLIC))
            .mapToLong(method -> method(call, method));
    return call.constants().array(REFLECT + sort, methods).id;
  }

  private static long method(Call call, VmMethod method) {
    Constants constants = call.constants();
    Classes classes = call.classes();
    boolean constructs = method.name.equals("<init>");
    Stream<VmClass> parameters =
        Arrays.stream(Type.getArgumentTypes(method.descriptor))
            .map(type -> classes.of(type.getDescriptor()));
    HeapObject object =
        member(
                call,
                constructs ? "Constructor" : "Method",
                method,
                method.owner,
                method.node.signature)
            .with("modifiers", method.node.access & 0xFFFF)
            .with("parameterTypes", constants.mirrors(parameters))
            .with(
                "exceptionTypes",
                constants.mirrors(method.node.exceptions.stream().map(classes::load)));
    if (!constructs) {
      VmClass result = classes.of(Type.getReturnType(method.descriptor).getDescriptor());
      object
          .with("name", constants.intern(method.name).id)
          .with("returnType", constants.mirror(result));
    }
    return object.id;
  }

  private static long components(Call call) {
    VmClass type = call.type(0);
    List<RecordComponentNode> parts = type.node.recordComponents;
    ToLongFunction<RecordComponentNode> describe =
        part ->
            member(call, "RecordComponent", part, type, part.signature)
                .with("name", call.constants().intern(part.name).id)
                .with("type", call.constants().mirror(call.classes().of(part.descriptor)))
                .with("accessor", method(call, type.method(part.name, "()" + part.descriptor)))
                .id;
    LongStream components = parts == null ? LongStream.empty() : parts.stream().mapToLong(describe);
    return call.constants().array(REFLECT + "RecordComponent", components).id;
  }

  private static HeapObject member(
      Call call, String sort, Object model, VmClass owner, @Nullable String signature) {
    VmClass type = call.classes().load(REFLECT + sort);
    // The JDK's classes are initialised behind the run, so this never asks for a second call.
    call.run.initialisers.ensure(call.thread, type);
    HeapObject object = call.heap().newInstance(type);
    object.model = model;
    return object
        .with("clazz", call.constants().mirror(owner))
        .with("signature", call.constants().string(signature));
  }

  private VmMethod bridge(Call call) {
    Object member = requireNonNull(call.object(0).model);
    return bridges.computeIfAbsent(
        new Use(member, member instanceof VmField && call.object(2).length > 0),
        use ->
            call.run.machine.generator.method(
                BRIDGE,
                code -> {
                  Type result =
                      member instanceof VmField field
                          ? access(code, field, use.writes())
                          : invoke(code, (VmMethod) member);
                  Generator.convert(code, result, Generator.OBJECT);
                }));
  }

  private static Type access(GeneratorAdapter code, VmField field, boolean writes) {
    Type type = Type.getType(field.node.desc);
    if (!field.isStatic()) {
      loadReceiver(code, field.owner);
    }
    if (writes) {
      loadArgument(code, 0, type);
    }
    int opcode = (field.isStatic() ? Opcodes.GETSTATIC : Opcodes.GETFIELD) + (writes ? 1 : 0);
    code.visitFieldInsn(opcode, field.owner.name, field.name, field.node.desc);
    return writes ? Type.VOID_TYPE : type;
  }

  private static Type invoke(GeneratorAdapter code, VmMethod method) {
    Type result = Type.getReturnType(method.descriptor);
    int opcode = method.isStatic() ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
    if (method.name.equals("<init>")) {
      opcode = Opcodes.INVOKESPECIAL;
      result = Type.getObjectType(method.owner.name);
      code.newInstance(result);
      code.dup();
    } else if (!method.isStatic()) {
      loadReceiver(code, method.owner);
    }
    Type[] parameters = Type.getArgumentTypes(method.descriptor);
    for (int i = 0; i < parameters.length; i++) {
      loadArgument(code, i, parameters[i]);
    }
    code.visitMethodInsn(opcode, method.owner.name, method.name, method.descriptor, false);
    return result;
  }

  private static void loadReceiver(GeneratorAdapter code, VmClass owner) {
    code.loadArg(1);
    code.checkCast(Type.getObjectType(owner.name));
  }

  private static void loadArgument(GeneratorAdapter code, int index, Type type) {
    code.loadArg(2);
    code.push(index);
    code.arrayLoad(Generator.OBJECT);
    Generator.convert(code, Generator.OBJECT, type);
  }
}
