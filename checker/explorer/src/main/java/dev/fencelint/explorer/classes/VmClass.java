package dev.fencelint.explorer.classes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A class, interface, array type or primitive type. */
public final class VmClass {
  /** The internal name; for an array its descriptor, and for a primitive type its keyword. */
  public final String name;

  public final ClassNode node;
  public final Origin origin;
  public final Kind kind;
  public final @Nullable VmClass superclass;
  public final List<VmClass> interfaces;
  public final @Nullable VmClass component;

  /** The instance fields by slot, inherited ones first. */
  public final List<VmField> layout = new ArrayList<>();

  public final List<VmField> statics = new ArrayList<>();
  public final List<VmField> declaredFields = new ArrayList<>();

  /** Whether it only passes on accesses for its caller, as {@code AtomicInteger} does. */
  public final boolean isAccessor;

  /**
   * Whether it is in {@code java.util.concurrent} or its {@code atomic}, but not its {@code locks}.
   */
  public final boolean isOfConcurrent;

  /** Whether it is initialised at the start of every run. */
  public boolean isReady;

  /**
   * The heap indexes of its {@code Class} object and of its statics, or 0 until they are needed.
   */
  public int mirror;

  public int staticsObject;

  /** Its place in the order of loading. */
  public int number;

  private final @Nullable ClassReader file;
  private final Map<String, List<MethodNode>> overloads = new HashMap<>();
  private final Map<MethodNode, VmMethod> methods = new HashMap<>();
  private final Map<String, VmField> fields = new HashMap<>();
  private @Nullable List<VmClass> initialisedFirst;
  private final Map<VmMethod, VmMethod> overriders = new HashMap<>();
  private final Set<VmClass> supertypes = new LinkedHashSet<>();

  VmClass(
      ClassNode node,
      @Nullable ClassReader file,
      Origin origin,
      Kind kind,
      @Nullable VmClass superclass,
      List<VmClass> interfaces,
      @Nullable VmClass component) {
    this.node = node;
    this.file = file;
    this.origin = origin;
    this.kind = kind;
    this.superclass = superclass;
    this.interfaces = interfaces;
    this.component = component;
    name = node.name;
    isAccessor =
        origin == Origin.GUEST
            || name.startsWith("java/util/concurrent/atomic/Atomic")
            || name.startsWith("java/nio/")
            || name.startsWith("java/lang/invoke/")
            || name.startsWith("java/lang/reflect/")
            || name.startsWith("jdk/internal/misc/")
            || name.startsWith("sun/misc/");
    isOfConcurrent = packageName().matches("java/util/concurrent/(atomic/)?");
    supertypes.add(this);
    if (superclass != null) {
      layout.addAll(superclass.layout);
      supertypes.addAll(superclass.supertypes);
    }
    interfaces.forEach(type -> supertypes.addAll(type.supertypes));
    for (MethodNode method : node.methods) {
      overloads.computeIfAbsent(method.name, key -> new ArrayList<>(1)).add(method);
    }
    for (FieldNode declared : node.fields) {
      List<VmField> home = (declared.access & Opcodes.ACC_STATIC) == 0 ? layout : statics;
      VmField field = new VmField(this, declared, home.size());
      home.add(field);
      declaredFields.add(field);
    }
  }

  public boolean isInterface() {
    return (node.access & Opcodes.ACC_INTERFACE) != 0;
  }

  /** Whether the explorer made it, as it does for a lambda. */
  public boolean isGenerated() {
    return file == null && component == null && kind == Kind.REFERENCE;
  }

  public boolean isSubtypeOf(VmClass other) {
    if (this == other || superclass == other) {
      return true;
    }
    if (component != null && other.component != null) {
      return component.isSubtypeOf(other.component);
    }
    return supertypes.contains(other);
  }

  /** Whether it is or extends the class of that internal name, which need not be loaded. */
  public boolean extendsClass(String ancestor) {
    return name.equals(ancestor) || (superclass != null && superclass.extendsClass(ancestor));
  }

  /** What must be initialised before it: its superclass, and interfaces with default methods. */
  public List<VmClass> initialisedFirst() {
    if (initialisedFirst == null) {
      initialisedFirst = findInitialisedFirst();
    }
    return initialisedFirst;
  }

  private List<VmClass> findInitialisedFirst() {
    List<VmClass> first = new ArrayList<>();
    if (superclass != null && !isInterface()) {
      first.add(superclass);
      int bodiless = Opcodes.ACC_ABSTRACT | Opcodes.ACC_STATIC;
      for (VmClass type : supertypes) {
        if (type.isInterface()
            && type.node.methods.stream().anyMatch(method -> (method.access & bodiless) == 0)) {
          first.add(type);
        }
      }
    }
    return first;
  }

  public @Nullable VmField findField(String fieldName) {
    return fields.computeIfAbsent(fieldName, this::searchField);
  }

  private @Nullable VmField searchField(String fieldName) {
    for (VmClass type : supertypes) {
      for (VmField field : type.declaredFields) {
        if (field.name.equals(fieldName)) {
          return field;
        }
      }
    }
    return null;
  }

  public VmField field(String fieldName) {
    VmField field = findField(fieldName);
    if (field == null) {
      throw new CannotRun(javaName() + " has no field " + fieldName);
    }
    return field;
  }

  /** A descriptor may leave out the result, here and in {@link #findMethod}. */
  public @Nullable VmMethod declaredMethod(String methodName, String descriptor) {
    VmMethod found = null;
    for (MethodNode method : overloads.getOrDefault(methodName, List.of())) {
      if (method.desc.startsWith(descriptor) && (found == null || found.is(Opcodes.ACC_BRIDGE))) {
        found = methods.computeIfAbsent(method, key -> new VmMethod(this, method));
      }
    }
    return found;
  }

  public List<VmMethod> declaredMethods() {
    return node.methods.stream().map(method -> method(method.name, method.desc)).toList();
  }

  /** The method that a call names: of this class, of a superclass, or else of an interface. */
  public @Nullable VmMethod findMethod(String methodName, String descriptor) {
    for (VmClass type = this; type != null; type = type.superclass) {
      VmMethod method = type.declaredMethod(methodName, descriptor);
      if (method != null) {
        return method;
      }
    }
    return interfaceMethod(methodName, descriptor);
  }

  public VmMethod method(String methodName, String descriptor) {
    VmMethod method = findMethod(methodName, descriptor);
    if (method == null) {
      throw new CannotRun(javaName() + " has no method " + methodName + descriptor);
    }
    return method;
  }

  /** What a virtual call of {@code named} runs on an instance of this class. */
  public VmMethod select(VmMethod named) {
    return named.is(Opcodes.ACC_PRIVATE) ? named : overriders.computeIfAbsent(named, this::search);
  }

  private VmMethod search(VmMethod named) {
    for (VmClass type = this; type != null; type = type.superclass) {
      VmMethod method = type.declaredMethod(named.name, named.descriptor);
      if (method != null && type.overrides(method, named)) {
        return method;
      }
    }
    VmMethod inherited = interfaceMethod(named.name, named.descriptor);
    return inherited == null ? named : inherited;
  }

  private boolean overrides(VmMethod method, VmMethod named) {
    int visible = Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED;
    if (method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) {
      return false;
    }
    return named.is(visible)
        || packageName().equals(named.owner.packageName())
        || (superclass != null && superclass.select(named).is(visible));
  }

  private @Nullable VmMethod interfaceMethod(String methodName, String descriptor) {
    VmMethod best = null;
    for (VmClass type : supertypes) {
      VmMethod method = type.isInterface() ? type.declaredMethod(methodName, descriptor) : null;
      if (method != null
          && !method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)
          && (best == null
              || type.isSubtypeOf(best.owner)
              || (best.is(Opcodes.ACC_ABSTRACT) && !best.owner.isSubtypeOf(type)))) {
        best = method;
      }
    }
    return best;
  }

  boolean declaresFinalReferences() {
    return declaredFields.stream()
        .anyMatch(f -> f.isFinal() && !f.isStatic() && f.kind == Kind.REFERENCE && !f.holdsText);
  }

  /** Most methods of a class never run, so only their headers are read when it is loaded. */
  MethodNode withInstructions(MethodNode header) {
    if (file == null || header.instructions.size() > 0) {
      return header;
    }
    MethodNode whole = new MethodNode(header.access, header.name, header.desc, null, null);
    file.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] thrown) {
            return method.equals(header.name) && descriptor.equals(header.desc) ? whole : null;
          }
        },
        ClassReader.EXPAND_FRAMES);
    return whole;
  }

  public String descriptor() {
    if (kind != Kind.REFERENCE) {
      return String.valueOf(kind.descriptor);
    }
    return component == null ? "L" + name + ";" : name;
  }

  /** As {@code Class.getName} gives it. */
  public String javaName() {
    return name.replace('/', '.');
  }

  /** Its name without its package and its enclosing classes. */
  public String simpleName() {
    if (component != null) {
      return component.simpleName() + "[]";
    }
    for (InnerClassNode inner : node.innerClasses) {
      if (inner.name.equals(name) && inner.innerName != null) {
        return inner.innerName;
      }
    }
    return name.substring(name.lastIndexOf('/') + 1);
  }

  private String packageName() {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }
}
