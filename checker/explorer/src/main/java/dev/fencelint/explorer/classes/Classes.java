package dev.fencelint.explorer.classes;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Loads classes by name, from the JDK that runs the explorer and from the user's class path. */
public final class Classes {
  public static final String GUEST = "dev/fencelint/explorer/guest/";

  private static final List<String> FRAMEWORKS =
      List.of(
          "org/junit/", "org/opentest4j/", "org/assertj/", "org/hamcrest/", "kotlin/", "scala/");

  private final ClassLoader userFiles;
  private final Patches patches = new Patches();
  private final Map<String, VmClass> loaded = new HashMap<>();
  private final Map<String, VmClass> described = new HashMap<>();
  private final Map<VmClass, VmClass> arrays = new HashMap<>();
  private final Set<String> loading = new HashSet<>();

  /** {@code userFiles} is asked only for resources, so none of its classes runs on this JVM. */
  public Classes(ClassLoader userFiles) {
    this.userFiles = userFiles;
  }

  /** The class of an internal name, or the array type of a descriptor. */
  public VmClass load(String name) {
    VmClass type = find(name);
    if (type == null) {
      throw new CannotRun("class " + name.replace('/', '.') + " is not on the class path");
    }
    return type;
  }

  public @Nullable VmClass find(String name) {
    VmClass type = loaded.get(name);
    if (type != null) {
      return type;
    }
    if (name.startsWith("[")) {
      String element = name.substring(1);
      type = element.startsWith("L") ? find(Type.getType(element).getInternalName()) : of(element);
      return type == null ? null : arrayOf(type);
    }
    if (name.startsWith(GUEST)) {
      return read(name, requireNonNull(Classes.class.getClassLoader()), Origin.GUEST);
    }
    type = read(name, ClassLoader.getPlatformClassLoader(), Origin.JDK);
    if (type != null) {
      return type;
    }
    boolean framework = FRAMEWORKS.stream().anyMatch(name::startsWith);
    return read(name, userFiles, framework ? Origin.FRAMEWORK : Origin.USER);
  }

  /** The type of a field descriptor. */
  public VmClass of(String descriptor) {
    VmClass type = described.get(descriptor);
    if (type == null) {
      Kind kind = Kind.of(descriptor);
      type =
          kind == Kind.REFERENCE
              ? load(Type.getType(descriptor).getInternalName())
              : builtIn(kind.keyword(), kind, null, List.of(), null);
      described.put(descriptor, type);
    }
    return type;
  }

  public VmClass arrayOf(VmClass component) {
    VmClass array = arrays.get(component);
    if (array == null) {
      List<VmClass> interfaces = List.of(load("java/lang/Cloneable"), load("java/io/Serializable"));
      String name = "[" + component.descriptor();
      array = builtIn(name, Kind.REFERENCE, load("java/lang/Object"), interfaces, component);
      arrays.put(component, array);
    }
    return array;
  }

  /** The contents of each resource of that name on the user's class path. */
  public List<byte[]> resources(String name) {
    List<byte[]> contents = new ArrayList<>();
    try {
      for (URL url : Collections.list(userFiles.getResources(name))) {
        try (InputStream in = url.openStream()) {
          contents.add(in.readAllBytes());
        }
      }
    } catch (IOException e) {
      throw new CannotRun("cannot read " + name + ": " + e.getMessage(), e);
    }
    return contents;
  }

  VmClass define(ClassNode node, @Nullable ClassReader file, Origin origin) {
    if (!loading.add(node.name)) {
      throw new CannotRun("class " + node.name + " is its own supertype");
    }
    try {
      VmClass superclass = node.superName == null ? null : load(node.superName);
      List<VmClass> interfaces = node.interfaces.stream().map(this::load).toList();
      VmClass type = new VmClass(node, file, origin, Kind.REFERENCE, superclass, interfaces, null);
      type.number = loaded.size();
      loaded.put(node.name, type);
      return type;
    } finally {
      loading.remove(node.name);
    }
  }

  private @Nullable VmClass read(String name, ClassLoader files, Origin origin) {
    ClassNode node = new ClassNode();
    ClassReader file;
    try (InputStream in = files.getResourceAsStream(name + ".class")) {
      if (in == null) {
        return null;
      }
      file = new ClassReader(in.readAllBytes());
      file.accept(node, ClassReader.SKIP_CODE);
    } catch (IOException | RuntimeException e) {
      throw new CannotRun(name + ".class is damaged, or too new to read: " + e.getMessage(), e);
    }
    int release = (node.version & 0xFFFF) - 44;
    if (release > Runtime.version().feature()) {
      throw new CannotRun(
          "%s.class needs JDK %d, and this is JDK %d"
              .formatted(name, release, Runtime.version().feature()));
    }
    if (origin == Origin.JDK) {
      patches.apply(node);
    } else if (origin == Origin.GUEST) {
      node = patches.renamed(file);
    }
    return name.equals(node.name) ? define(node, file, origin) : null;
  }

  private static VmClass builtIn(
      String name,
      Kind kind,
      @Nullable VmClass superclass,
      List<VmClass> interfaces,
      @Nullable VmClass component) {
    ClassNode node = new ClassNode();
    node.name = name;
    node.access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_ABSTRACT;
    VmClass type = new VmClass(node, null, Origin.JDK, kind, superclass, interfaces, component);
    type.isReady = true;
    return type;
  }
}
