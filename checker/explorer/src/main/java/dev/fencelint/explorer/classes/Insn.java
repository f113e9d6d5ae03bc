package dev.fencelint.explorer.classes;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** One instruction, with its operands decoded and room for what it resolves to. */
public final class Insn {
  /** Stand for every instruction that pushes a number of one slot, and of two. */
  public static final int CONSTANT = Opcodes.SIPUSH;

  public static final int WIDE_CONSTANT = Opcodes.LCONST_0;

  public final VmMethod method;
  public final AbstractInsnNode node;

  /** The source line, or 0 if the class file has none. */
  public final int line;

  /** The same in every JVM, and most likely different for any other instruction. */
  public final int fingerprint;

  public int opcode;

  /** A local's index, a jump's target, or a switch's default target. */
  public int operand;

  public long constant;
  public int[] keys = {};
  public int[] targets = {};

  /** Whether it is the store of a statement like {@code field++}. */
  public boolean counts;

  /** The loop that a backward jump repeats. */
  public @Nullable Loop loop;

  public @Nullable VmClass type;
  public @Nullable VmField field;
  public @Nullable VmMethod callee;

  /** The class that it last met, and the method that it selected there. */
  public @Nullable VmClass lastClass;

  public @Nullable VmMethod lastCallee;

  private final boolean isUsers;

  Insn(VmMethod method, AbstractInsnNode node, int line, int index) {
    fingerprint = (method.name + method.owner.node.sourceFile).hashCode() * 1021 + index;
    this.method = method;
    this.node = node;
    this.line = line;
    opcode = node.getOpcode();
    isUsers = method.owner.origin == Origin.USER && !method.owner.isGenerated();
  }

  /** Whether the user wrote it. */
  public boolean isUsers() {
    return isUsers;
  }

  /** Whether stack traces leave it out. */
  public boolean isHidden() {
    return method.owner.origin == Origin.GUEST || method.owner.isGenerated();
  }

  /** Such as {@code Queue.java:12}. */
  public String place() {
    String file = method.owner.node.sourceFile;
    return file == null || line == 0
        ? method.owner.simpleName() + "." + method.name
        : file + ":" + line;
  }

  /** As a line of a stack trace. */
  @Override
  public String toString() {
    return method + (line == 0 ? "(Unknown Source)" : "(" + place() + ")");
  }
}
