package dev.fencelint.explorer.classes;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A loop of a method.
 *
 * @param index its number, in the order of the loops' first instructions
 * @param idle the locals that cannot decide whether it ends: those out of scope at its head, and
 *     counters that it only adds to
 * @param isOpenEnded whether none of its exits tests a local that it counts with
 */
public record Loop(int index, BitSet idle, boolean isOpenEnded) {
  /** {@code start} is the index of the body's first instruction in its method. */
  static Loop of(int index, int start, List<Insn> body, @Nullable FrameNode head, int locals) {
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
    return new Loop(index, idle, isOpenEnded(start, body));
  }

  private static boolean isOpenEnded(int start, List<Insn> body) {
    BitSet computed = new BitSet();
    for (int i = 1; i < body.size(); i++) {
      Insn insn = body.get(i);
      Insn source = body.get(i > 1 && isDup(body.get(i - 1)) ? i - 2 : i - 1);
      if (isStore(insn) && source.opcode >= Opcodes.IADD && source.opcode <= Opcodes.LXOR) {
        computed.set(insn.operand);
      }
    }
    body.stream()
        .filter(insn -> insn.opcode == Opcodes.IINC)
        .forEach(insn -> computed.set(insn.operand));
    boolean loadsCount = false;
    boolean lastTestCounts = false;
    for (int i = 0; i < body.size(); i++) {
      Insn insn = body.get(i);
      boolean jumps = insn.node instanceof JumpInsnNode;
      loadsCount |=
          insn.node instanceof VarInsnNode && !isStore(insn) && computed.get(insn.operand);
      if (jumps && insn.opcode != Opcodes.GOTO) {
        lastTestCounts = loadsCount;
        loadsCount = false;
      }
      boolean leaves =
          jumps
              ? insn.operand < start
                  || insn.operand >= start + body.size()
                  || (i == body.size() - 1 && insn.opcode != Opcodes.GOTO)
              : insn.opcode == Opcodes.ATHROW
                  || (insn.opcode >= Opcodes.IRETURN && insn.opcode <= Opcodes.RETURN);
      if (leaves && lastTestCounts) {
        return false;
      }
    }
    return true;
  }

  private static boolean isStore(Insn insn) {
    return insn.opcode >= Opcodes.ISTORE && insn.opcode <= Opcodes.ASTORE;
  }

  private static boolean isDup(Insn insn) {
    return insn.opcode == Opcodes.DUP || insn.opcode == Opcodes.DUP2;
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
