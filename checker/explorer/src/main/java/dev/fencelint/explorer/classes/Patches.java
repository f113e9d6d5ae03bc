package dev.fencelint.explorer.classes;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Puts the Java models of the {@code guest} package in the place of the JDK's own members. */
final class Patches {
  private static final List<String> GROUPS =
      List.of(
          "ThreadPatches",
          "SystemPatches",
          "ClassPatches",
          "ReflectionPatches",
          "InvokePatches",
          "LibraryPatches",
          "LocalePatches");

  private final Map<String, ClassReader> files = new HashMap<>();
  private final Map<String, String> targets = new HashMap<>();
  private final Map<String, String> scopes = new HashMap<>();

  Patches() {
    for (String group : GROUPS) {
      for (String member : header(read(Classes.GUEST + group)).nestMembers) {
        ClassReader file = read(member);
        List<AnnotationNode> annotations = header(file).visibleAnnotations;
        if (annotations != null) {
          List<Object> values = annotations.get(0).values;
          String target = ((String) values.get(1)).replace('.', '/');
          files.put(target, file);
          targets.put(member, target);
          scopes.put(target, values.size() > 2 ? ((String[]) values.get(3))[1] : "MEMBERS");
        }
      }
    }
  }

  /** Changes a class of the JDK as its {@code Patch} describes, if it has one. */
  void apply(ClassNode original) {
    ClassReader file = files.get(original.name);
    if (file == null) {
      return;
    }
    ClassNode patch = renamed(file);
    String scope = requireNonNull(scopes.get(original.name));
    if (!scope.equals("MEMBERS")) {
      original.methods.removeIf(method -> method.name.equals("<clinit>"));
    }
    if (scope.equals("CLASS")) {
      original.methods.forEach(method -> method.access |= Opcodes.ACC_NATIVE);
    }
    for (FieldNode field : patch.fields) {
      if (original.fields.stream().noneMatch(known -> known.name.equals(field.name))) {
        original.fields.add(field);
      }
    }
    for (MethodNode method : patch.methods) {
      if (!(method.name.equals("<init>") && method.desc.equals("()V"))) {
        replace(original.methods, method);
      }
    }
  }

  /** A class of the guest package, with the JDK's classes in the place of their patches. */
  ClassNode renamed(ClassReader file) {
    ClassNode node = new ClassNode();
    file.accept(
        new ClassRemapper(node, new SimpleRemapper(Opcodes.ASM9, targets)),
        ClassReader.SKIP_DEBUG | ClassReader.EXPAND_FRAMES);
    return node;
  }

  private static void replace(List<MethodNode> methods, MethodNode model) {
    Predicate<MethodNode> same = m -> m.name.equals(model.name) && m.desc.equals(model.desc);
    if ((model.access & Opcodes.ACC_NATIVE) != 0) {
      if (methods.stream().noneMatch(same)) {
        methods.add(model);
      }
      return;
    }
    if (!methods.removeIf(same)) {
      methods.replaceAll(method -> fits(model, method) ? withBody(method, model) : method);
    }
    methods.add(model);
  }

  /** A model writes {@code Object} for a type that it cannot name. */
  private static boolean fits(MethodNode model, MethodNode method) {
    List<Type> wanted = signature(model);
    List<Type> given = signature(method);
    return model.name.equals(method.name)
        && ((model.access ^ method.access) & Opcodes.ACC_STATIC) == 0
        && wanted.size() == given.size()
        && IntStream.range(0, wanted.size())
            .allMatch(
                i ->
                    wanted.get(i).equals(given.get(i))
                        || (wanted.get(i).equals(Generator.OBJECT)
                            && !Generator.isPrimitive(given.get(i))));
  }

  private static List<Type> signature(MethodNode method) {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(method.desc)));
    types.add(Type.getReturnType(method.desc));
    return types;
  }

  private static MethodNode withBody(MethodNode header, MethodNode model) {
    int how = Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT | Opcodes.ACC_SYNCHRONIZED;
    int access = (header.access & ~how) | (model.access & how);
    MethodNode method = new MethodNode(access, header.name, header.desc, null, null);
    method.instructions = model.instructions;
    method.tryCatchBlocks = model.tryCatchBlocks;
    method.maxLocals = model.maxLocals;
    method.maxStack = model.maxStack;
    return method;
  }

  private static ClassNode header(ClassReader file) {
    ClassNode node = new ClassNode();
    file.accept(node, ClassReader.SKIP_CODE);
    return node;
  }

  private static ClassReader read(String name) {
    try (InputStream in = Patches.class.getResourceAsStream("/" + name + ".class")) {
      return new ClassReader(requireNonNull(in, name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
