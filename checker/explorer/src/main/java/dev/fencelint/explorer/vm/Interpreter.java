package dev.fencelint.explorer.vm;

import static org.objectweb.asm.Opcodes.*;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.Loop;
import dev.fencelint.explorer.memory.Memory;
import java.util.Arrays;

/** Executes a thread's instructions, until another thread may take over. */
final class Interpreter {
  private final Run run;
  private final Memory memory;
  private final Linker linker;
  private final Spins spins;
  private final Calls calls;
  private final Instances instances;

  Interpreter(Run run) {
    this.run = run;
    memory = run.memory;
    linker = run.machine.linker;
    spins = new Spins(run);
    calls = new Calls(run);
    instances = new Instances(run);
  }

  void execute(VmThread thread) {
    for (Frame frame = thread.frame; frame != null; frame = thread.frame) {
      try {
        executeFrame(thread, frame);
      } catch (Thrown thrown) {
        long message = run.machine.constants.string(thrown.getMessage());
        thread.detour(linker.thrower(thrown.type), message);
      }
      if (run.steps > Run.MAX_STEPS) {
        throw CannotRun.pastLimit(Run.MAX_STEPS, "instructions", "an endless loop");
      }
      if (memory.touched || thread.waiting != null || thread.givesWay || isBack(thread)) {
        return;
      }
    }
  }

  /** A switch between two calls into the JDK is then as likely as one between two accesses. */
  private static boolean isBack(VmThread thread) {
    boolean isBack = thread.wasInJdk && thread.frame != null && thread.frame.insn().isUsers();
    thread.wasInJdk &= !isBack;
    return isBack;
  }

  /** Returns when the thread's top frame changes, and after an event. */
  private void executeFrame(VmThread thread, Frame frame) {
    Insn[] code = frame.code.instructions;
    long[] s = thread.stack;
    int base = frame.base;
    int sp = frame.sp;
    int pc = frame.pc;
    int steps = 0;
    while (true) {
      Insn insn = code[pc];
      int opcode = insn.opcode;
      steps++;
      switch (opcode) {
        case NOP -> {}
        case Insn.CONSTANT -> s[sp++] = insn.constant;
        case Insn.WIDE_CONSTANT -> sp = pushWide(s, sp, insn.constant);
        case ILOAD, FLOAD, ALOAD -> s[sp++] = s[base + insn.operand];
        case LLOAD, DLOAD -> sp = pushWide(s, sp, s[base + insn.operand]);
        case ISTORE, FSTORE, ASTORE -> s[base + insn.operand] = s[--sp];
        case LSTORE, DSTORE -> {
          sp -= 2;
          s[base + insn.operand] = s[sp];
        }
        case IINC -> s[base + insn.operand] = (int) (s[base + insn.operand] + insn.constant);

        case POP -> sp--;
        case POP2 -> sp -= 2;
        case DUP -> {
          s[sp] = s[sp - 1];
          sp++;
        }
        case DUP_X1, DUP_X2, DUP2, DUP2_X1, DUP2_X2, SWAP -> sp = Arithmetic.shuffle(opcode, s, sp);
        case IFEQ,
            IFNE,
            IFLT,
            IFGE,
            IFGT,
            IFLE,
            IFNULL,
            IFNONNULL,
            IF_ICMPEQ,
            IF_ICMPNE,
            IF_ICMPLT,
            IF_ICMPGE,
            IF_ICMPGT,
            IF_ICMPLE,
            IF_ACMPEQ,
            IF_ACMPNE,
            GOTO -> {
          int right = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE ? (int) s[--sp] : 0;
          if (opcode == GOTO || holds(opcode, (int) s[--sp], right)) {
            Loop loop = insn.loop;
            if (loop != null) {
              frame.pc = pc;
              frame.sp = sp;
              if (spins.comeRound(thread, frame, loop)) {
                frame.pc = insn.operand;
                run.steps += steps;
                memory.touched = true;
                return;
              }
            }
            pc = insn.operand;
            continue;
          }
        }
        case TABLESWITCH, LOOKUPSWITCH -> {
          int index = Arrays.binarySearch(insn.keys, (int) s[--sp]);
          int target = index < 0 ? insn.operand : insn.targets[index];
          if (target <= pc && run.scheduler.endsTurn()) {
            frame.pc = target;
            frame.sp = sp;
            run.steps += steps;
            memory.touched = true;
            return;
          }
          pc = target;
          continue;
        }
        case INVOKEVIRTUAL,
            INVOKESPECIAL,
            INVOKESTATIC,
            INVOKEINTERFACE,
            INVOKEDYNAMIC,
            IRETURN,
            LRETURN,
            FRETURN,
            DRETURN,
            ARETURN,
            RETURN,
            ATHROW -> {
          frame.pc = pc;
          frame.sp = sp;
          run.steps += steps;
          calls.execute(thread, frame, insn);
          return;
        }
        default -> {
          frame.pc = pc;
          frame.sp = sp;
          if (opcode >= IADD && opcode <= DCMPG) {
            sp = Arithmetic.apply(opcode, s, sp);
          } else {
            sp = instances.execute(thread, insn, s, sp);
            if (sp == Instances.AGAIN || memory.touched) {
              if (sp != Instances.AGAIN) {
                frame.pc++;
                frame.sp = sp;
              }
              run.steps += steps;
              return;
            }
          }
        }
      }
      pc++;
    }
  }

  private static int pushWide(long[] s, int sp, long value) {
    s[sp] = value;
    s[sp + 1] = 0;
    return sp + 2;
  }

  private static boolean holds(int opcode, int left, int right) {
    return switch (opcode) {
      case IFEQ, IFNULL, IF_ICMPEQ, IF_ACMPEQ -> left == right;
      case IFNE, IFNONNULL, IF_ICMPNE, IF_ACMPNE -> left != right;
      case IFLT, IF_ICMPLT -> left < right;
      case IFGE, IF_ICMPGE -> left >= right;
      case IFGT, IF_ICMPGT -> left > right;
      default -> left <= right;
    };
  }
}
