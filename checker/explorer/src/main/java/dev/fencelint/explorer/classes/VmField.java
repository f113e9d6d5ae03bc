package dev.fencelint.explorer.classes;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;

/** A field, and its place among the slots of an object or of its class's statics. */
public final class VmField {
  /**
   * Caches and per-thread state of the JDK, whose races mean nothing and would fill the reports.
   */
  private static final Set<String> UNWATCHED =
      Set.of(
          "java/lang/String.hash",
          "java/lang/String.hashIsZero",
          "java/lang/Enum.hash",
          "java/lang/Thread.name",
          "java/lang/Thread.contextClassLoader",
          "java/lang/Thread.parkBlocker",
          "java/lang/Thread.threadLocalRandomSeed",
          "java/lang/Thread.threadLocalRandomProbe",
          "java/lang/Thread.threadLocalRandomSecondarySeed");

  private static final Set<String> PER_THREAD =
      Set.of("java/lang/Thread.threadLocals", "java/lang/Thread.inheritableThreadLocals");

  public final VmClass owner;
  public final FieldNode node;
  public final String name;
  public final Kind kind;
  public final int slot;
  public final boolean isVolatile;

  /** Whether a load always gives the newest value and is no event, as for a final field. */
  public final boolean isSettled;

  /** Whether only one thread uses it, although its object is shared. */
  public final boolean isPerThread;

  /** Whether this is {@code String.value}, whose array never changes. */
  public final boolean holdsText;

  VmField(VmClass owner, FieldNode node, int slot) {
    this.owner = owner;
    this.node = node;
    this.slot = slot;
    name = node.name;
    kind = Kind.of(node.desc);
    isVolatile = (node.access & Opcodes.ACC_VOLATILE) != 0;
    isPerThread = PER_THREAD.contains(owner.name + "." + name);
    isSettled = isFinal() || isPerThread || UNWATCHED.contains(owner.name + "." + name);
    holdsText = name.equals("value") && owner.name.equals("java/lang/String");
  }

  public boolean isStatic() {
    return (node.access & Opcodes.ACC_STATIC) != 0;
  }

  public boolean isFinal() {
    return (node.access & Opcodes.ACC_FINAL) != 0;
  }
}
