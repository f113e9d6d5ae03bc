package dev.fencelint.explorer.classes;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A loop of a method.
 *
 * @param index its number, in the order of the loops' first instructions
 * @param idle the locals that cannot decide whether it ends: those out of scope at its head, and
 *     counters that it only adds to
 */
public record Loop(int index, BitSet idle) {
  static Loop of(int index, List<Insn> body, @Nullable FrameNode head, int locals) {
    BitSet counters = new BitSet();
    BitSet used = new BitSet();
    for (int i = 0; i < body.size(); i++) {
      Insn insn = body.get(i);
      if (insn.opcode == Opcodes.IINC) {
        counters.set(insn.operand);
      } else if (addsConstant(body, i)) {
        counters.set(insn.operand);
        i += 3;
      } else if (insn.node instanceof VarInsnNode) {
        used.set(insn.operand);
      }
    }
    BitSet idle = new BitSet();
    idle.or(counters);
    idle.andNot(used);
    if (head != null) {
      int slot = 0;
      for (Object type : head.local) {
        boolean wide = Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type);
        if (wide || Opcodes.TOP.equals(type)) {
          idle.set(wide ? ++slot : slot);
        }
        slot++;
      }
      idle.set(slot, Math.max(slot, locals));
    }
    return new Loop(index, idle);
  }

  /** Whether {@code n++} on a {@code long} starts here. */
  private static boolean addsConstant(List<Insn> body, int at) {
    return at + 3 < body.size()
        && body.get(at).opcode == Opcodes.LLOAD
        && body.get(at + 1).opcode == Insn.WIDE_CONSTANT
        && body.get(at + 2).opcode == Opcodes.LADD
        && body.get(at + 3).opcode == Opcodes.LSTORE
        && body.get(at + 3).operand == body.get(at).operand;
  }
}
