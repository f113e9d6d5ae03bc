package dev.fencelint.explorer.classes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A method's instructions in an array, with jumps as indexes into it. */
public final class Code {
  /** A range of instructions, and where its exceptions of a class go; of any class if null. */
  public record Handler(int start, int end, int target, @Nullable String caught) {}

  private static final int LONGEST_WRAPPER = 12;

  public final VmMethod method;
  public final Insn[] instructions;
  public final List<Handler> handlers = new ArrayList<>();
  public final int locals;
  public final int frameSize;
  public final int loops;
  public final boolean isSynchronized;

  /** Whether it is one short statement, so that its caller tells more about an access in it. */
  public final boolean isWrapper;

  private final List<LocalVariableNode> variables;

  Code(VmMethod method, MethodNode source) {
    this.method = method;
    List<Insn> all = new ArrayList<>();
    Map<LabelNode, Integer> labels = new HashMap<>();
    Map<Integer, FrameNode> frames = new HashMap<>();
    int line = 0;
    for (AbstractInsnNode node : source.instructions) {
      if (node instanceof LabelNode label) {
        labels.put(label, all.size());
      } else if (node instanceof LineNumberNode number) {
        line = number.line;
      } else if (node instanceof FrameNode frame) {
        frames.put(all.size(), frame);
      } else {
        all.add(new Insn(method, node, line, all.size()));
      }
    }
    Function<LabelNode, Integer> index = label -> requireNonNull(labels.get(label));
    all.forEach(insn -> decode(insn, index));
    for (TryCatchBlockNode block : source.tryCatchBlocks) {
      handlers.add(
          new Handler(
              index.apply(block.start),
              index.apply(block.end),
              index.apply(block.handler),
              block.type));
    }
    for (int at = 3; at < all.size(); at++) {
      all.get(at).counts = counts(all.subList(at - 3, at + 1));
    }
    instructions = all.toArray(Insn[]::new);
    locals = Math.max(source.maxLocals, method.argumentSlots);
    // A handler needs one slot even where the method's own code needs none.
    frameSize = locals + source.maxStack + 2;
    loops = markLoops(all, frames, locals);
    isSynchronized = method.is(Opcodes.ACC_SYNCHRONIZED);
    isWrapper =
        all.size() <= LONGEST_WRAPPER
            && !method.name.matches("<.*|lambda\\$.*")
            && all.stream()
                .allMatch(
                    insn ->
                        !(insn.node instanceof JumpInsnNode)
                            && (insn.line == all.get(0).line || insn.opcode == Opcodes.RETURN));
    variables = source.localVariables == null ? List.of() : source.localVariables;
  }

  /** The name of the parameter in a slot, if the class was compiled with {@code -g}. */
  Optional<String> parameterName(int slot) {
    return variables.stream().filter(v -> v.index == slot).map(v -> v.name).findFirst();
  }

  private static boolean counts(List<Insn> four) {
    return four.get(0).node instanceof FieldInsnNode load
        && four.get(3).node instanceof FieldInsnNode store
        && store.getOpcode() == load.getOpcode() + 1
        && store.name.equals(load.name)
        && (four.get(1).opcode == Insn.CONSTANT || four.get(1).opcode == Insn.WIDE_CONSTANT)
        && (four.get(2).opcode == Opcodes.IADD || four.get(2).opcode == Opcodes.LADD);
  }

  private static int markLoops(List<Insn> all, Map<Integer, FrameNode> frames, int locals) {
    Map<Integer, List<Integer>> jumpsByHead = new TreeMap<>();
    for (int at = 0; at < all.size(); at++) {
      if (all.get(at).node instanceof JumpInsnNode && all.get(at).operand <= at) {
        jumpsByHead.computeIfAbsent(all.get(at).operand, head -> new ArrayList<>()).add(at);
      }
    }
    int count = 0;
    for (Map.Entry<Integer, List<Integer>> entry : jumpsByHead.entrySet()) {
      int last = Collections.max(entry.getValue());
      for (Map.Entry<Integer, List<Integer>> other : jumpsByHead.entrySet()) {
        if (other.getKey() > entry.getKey() && other.getKey() <= last) {
          last = Math.max(last, Collections.max(other.getValue()));
        }
      }
      List<Insn> body = all.subList(entry.getKey(), last + 1);
      Loop loop = Loop.of(count++, entry.getKey(), body, frames.get(entry.getKey()), locals);
      entry.getValue().forEach(at -> all.get(at).loop = loop);
    }
    return count;
  }

  private static void decode(Insn insn, Function<LabelNode, Integer> index) {
    AbstractInsnNode node = insn.node;
    int opcode = insn.opcode;
    if (node instanceof VarInsnNode variable) {
      insn.operand = variable.var;
    } else if (node instanceof IincInsnNode increment) {
      insn.operand = increment.var;
      insn.constant = increment.incr;
    } else if (node instanceof JumpInsnNode jump) {
      insn.operand = index.apply(jump.label);
    } else if (node instanceof TableSwitchInsnNode table) {
      insn.operand = index.apply(table.dflt);
      insn.keys = IntStream.rangeClosed(table.min, table.max).toArray();
      insn.targets = table.labels.stream().mapToInt(index::apply).toArray();
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      insn.operand = index.apply(lookup.dflt);
      insn.keys = lookup.keys.stream().mapToInt(key -> key).toArray();
      insn.targets = lookup.labels.stream().mapToInt(index::apply).toArray();
    } else if (node instanceof IntInsnNode number && opcode != Opcodes.NEWARRAY) {
      push(insn, number.operand);
    } else if (node instanceof LdcInsnNode ldc && ldc.cst instanceof Number number) {
      push(insn, number);
    } else if (opcode == Opcodes.ACONST_NULL) {
      push(insn, 0);
    } else if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      push(insn, opcode - Opcodes.ICONST_0);
    } else if (opcode == Opcodes.LCONST_0 || opcode == Opcodes.LCONST_1) {
      push(insn, (long) opcode - Opcodes.LCONST_0);
    } else if (opcode >= Opcodes.FCONST_0 && opcode <= Opcodes.FCONST_2) {
      push(insn, (float) opcode - Opcodes.FCONST_0);
    } else if (opcode == Opcodes.DCONST_0 || opcode == Opcodes.DCONST_1) {
      push(insn, (double) opcode - Opcodes.DCONST_0);
    }
  }

  private static void push(Insn insn, Number number) {
    boolean wide = number instanceof Long || number instanceof Double;
    insn.opcode = wide ? Insn.WIDE_CONSTANT : Insn.CONSTANT;
    insn.constant = bits(number);
  }

  /** A constant of a class file, as the interpreter holds it. */
  public static long bits(Number number) {
    if (number instanceof Float single) {
      return Float.floatToRawIntBits(single);
    }
    return number instanceof Double wide ? Double.doubleToRawLongBits(wide) : number.longValue();
  }
}
