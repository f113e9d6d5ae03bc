package dev.fencelint.explorer;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Classes;
import dev.fencelint.explorer.classes.Generator;
import dev.fencelint.explorer.classes.Origin;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.vm.Machine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AnnotationNode;

/** Writes the method that one run executes: a test, within JUnit's set-up and clean-up methods. */
final class Entry {
  private static final String JUNIT = "Lorg/junit/jupiter/api/";
  private static final String ARGUMENTS = "([Ljava/lang/String;)";

  private final Classes classes;
  private final GeneratorAdapter code;

  /** The local that holds each class's instance, outermost first. */
  private final Map<VmClass, Integer> instances = new LinkedHashMap<>();

  private Entry(Classes classes, GeneratorAdapter code) {
    this.classes = classes;
    this.code = code;
  }

  static VmMethod of(Machine machine, TestMethod test) {
    return machine.generator.method("()V", code -> new Entry(machine.classes, code).write(test));
  }

  private void write(TestMethod test) {
    List<VmClass> nest = new ArrayList<>();
    test.classes().forEach(name -> nest.add(classes.load(name.replace('.', '/'))));
    VmClass owner = nest.get(nest.size() - 1);
    VmMethod method = find(owner, test.name());
    for (VmClass outer = enclosing(nest.get(0)); outer != null; outer = enclosing(outer)) {
      nest.add(0, outer);
    }
    List<VmClass> outwards = new ArrayList<>(nest);
    Collections.reverse(outwards);
    if (method.isStatic()) {
      code.push(Type.getObjectType(owner.name));
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Classes.GUEST + "Host",
          "ensureInitialised",
          "(Ljava/lang/Class;)V",
          false);
      call(owner, method);
      return;
    }
    nest.forEach(type -> callAll(type, "BeforeAll", true));
    VmClass outer = null;
    for (VmClass type : nest) {
      construct(type, outer);
      outer = type;
    }
    nest.forEach(type -> callAll(type, "BeforeAll", false));
    nest.forEach(type -> callAll(type, "BeforeEach", false));
    call(owner, method);
    outwards.forEach(type -> callAll(type, "AfterEach", false));
    outwards.forEach(type -> callAll(type, "AfterAll", false));
    outwards.forEach(type -> callAll(type, "AfterAll", true));
  }

  private static VmMethod find(VmClass type, String name) {
    return methods(type).stream()
        .filter(method -> method.name.equals(name) && !name.startsWith("<"))
        .filter(m -> m.descriptor.startsWith("()") || m.descriptor.startsWith(ARGUMENTS))
        .max(
            Comparator.comparing(
                method -> method.descriptor.startsWith(ARGUMENTS) == name.equals("main")))
        .orElseThrow(
            () ->
                new CannotRun(
                    "%s has no method %s() or %s(String[])%s"
                        .formatted(
                            type.javaName(),
                            name,
                            name,
                            name.equals("main") ? "; name one as CLASS#METHOD" : "")));
  }

  /** Those of its supertypes first, less the overridden ones. */
  private static List<VmMethod> methods(VmClass type) {
    Set<VmMethod> all = new LinkedHashSet<>();
    if (type.superclass != null && type.superclass.origin != Origin.JDK) {
      all.addAll(methods(type.superclass));
    }
    type.interfaces.stream()
        .filter(t -> t.origin != Origin.JDK)
        .forEach(t -> all.addAll(methods(t)));
    all.removeIf(
        method ->
            !method.is(Opcodes.ACC_PRIVATE)
                && type.declaredMethod(method.name, method.descriptor) != null);
    all.addAll(type.declaredMethods());
    return List.copyOf(all);
  }

  private @Nullable VmClass enclosing(VmClass type) {
    return type.node.innerClasses.stream()
        .filter(inner -> inner.name.equals(type.name) && inner.outerName != null)
        .filter(inner -> (inner.access & Opcodes.ACC_STATIC) == 0)
        .map(inner -> classes.load(inner.outerName))
        .findFirst()
        .orElse(null);
  }

  private void construct(VmClass type, @Nullable VmClass outer) {
    VmClass declarer = enclosing(type);
    String descriptor = "(" + (declarer == null ? "" : declarer.descriptor()) + ")V";
    if (type.declaredMethod("<init>", descriptor) == null
        || (type.node.access & Opcodes.ACC_ABSTRACT) != 0) {
      throw new CannotRun(
          type.javaName() + " must be a concrete class with a constructor without parameters");
    }
    code.newInstance(Type.getObjectType(type.name));
    code.dup();
    if (declarer != null) {
      code.visitVarInsn(Opcodes.ALOAD, requireNonNull(instances.get(outer)));
    }
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, type.name, "<init>", descriptor, false);
    code.visitVarInsn(Opcodes.ASTORE, instances.size());
    instances.put(type, instances.size());
  }

  private void callAll(VmClass type, String annotation, boolean isStatic) {
    List<VmMethod> chosen = new ArrayList<>(methods(type));
    chosen.removeIf(
        m ->
            m.isStatic() != isStatic
                || !has(m.node.visibleAnnotations, JUNIT + annotation + ";", 3));
    if (annotation.startsWith("After")) {
      Collections.reverse(chosen);
    }
    for (VmMethod method : chosen) {
      if (!method.descriptor.startsWith("()")) {
        throw new CannotRun(method + " has parameters, which only JUnit could supply");
      }
      call(type, method);
    }
  }

  /** JUnit also honours an annotation on an annotation. */
  private boolean has(@Nullable List<AnnotationNode> annotations, String wanted, int depth) {
    for (AnnotationNode annotation :
        annotations == null ? List.<AnnotationNode>of() : annotations) {
      if (annotation.desc.equals(wanted)) {
        return true;
      }
      VmClass type =
          depth == 0 ? null : classes.find(Type.getType(annotation.desc).getInternalName());
      if (type != null
          && type.origin == Origin.USER
          && has(type.node.visibleAnnotations, wanted, depth - 1)) {
        return true;
      }
    }
    return false;
  }

  private void call(VmClass type, VmMethod method) {
    if (!method.isStatic()) {
      code.visitVarInsn(Opcodes.ALOAD, requireNonNull(instances.get(type)));
    }
    if (method.descriptor.startsWith(ARGUMENTS)) {
      code.push(0);
      code.newArray(Type.getType(String.class));
    }
    int opcode = method.isStatic() ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
    code.visitMethodInsn(opcode, method.owner.name, method.name, method.descriptor, false);
    Generator.convert(code, Type.getReturnType(method.descriptor), Type.VOID_TYPE);
  }
}
