package dev.fencelint.explorer.vm;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.*;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmField;
import dev.fencelint.explorer.memory.Heap;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.memory.Memory;
import dev.fencelint.explorer.memory.Mode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;

/** The instructions that make, test, lock, read and write objects and arrays. */
final class Instances {
  /** In place of a new stack pointer: the instruction must be executed again. */
  static final int AGAIN = -1;

  private final Run run;
  private final Heap heap;
  private final Memory memory;
  private final Linker linker;

  Instances(Run run) {
    this.run = run;
    heap = run.machine.heap;
    memory = run.memory;
    linker = run.machine.linker;
  }

  /** Returns the new stack pointer. */
  int execute(VmThread thread, Insn insn, long[] s, int sp) {
    return switch (insn.opcode) {
      case GETFIELD -> load(insn, s[sp - 1], s, sp - 1);
      case PUTFIELD -> {
        int top = sp - linker.field(insn).kind.slots;
        store(insn, s[top - 1], s[top]);
        yield top - 1;
      }
      case GETSTATIC, PUTSTATIC -> accessStatic(thread, insn, s, sp);
      case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> loadElement(s, sp - 2);
      case IASTORE, FASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> storeElement(s, sp - 3);
      case LASTORE, DASTORE -> storeElement(s, sp - 4);
      case ARRAYLENGTH -> push(s, sp - 1, run.object(s[sp - 1]).length);
      case CHECKCAST -> {
        HeapObject object = heap.find(s[sp - 1]);
        if (object != null && !object.type.isSubtypeOf(linker.type(insn))) {
          throw Thrown.badCast(object.type, linker.type(insn));
        }
        yield sp;
      }
      default -> executeRare(thread, insn, s, sp);
    };
  }

  private int executeRare(VmThread thread, Insn insn, long[] s, int sp) {
    return switch (insn.opcode) {
      case LDC -> {
        linker.constant(insn);
        yield AGAIN;
      }
      case NEW -> {
        VmClass type = linker.type(insn);
        yield run.initialisers.ensure(thread, type)
            ? push(s, sp, heap.newInstance(type).id)
            : AGAIN;
      }
      case NEWARRAY, ANEWARRAY -> push(s, sp - 1, newArray(linker.type(insn), s, sp - 1, sp));
      case MULTIANEWARRAY -> {
        int first = sp - ((MultiANewArrayInsnNode) insn.node).dims;
        yield push(s, first, newArray(linker.type(insn), s, first, sp));
      }
      case INSTANCEOF -> {
        HeapObject object = heap.find(s[sp - 1]);
        yield push(s, sp - 1, object != null && object.type.isSubtypeOf(linker.type(insn)) ? 1 : 0);
      }
      case MONITORENTER -> run.monitors.enter(run.object(s[sp - 1]), 1) ? sp - 1 : AGAIN;
      case MONITOREXIT -> {
        run.monitors.exit(run.object(s[sp - 1]));
        yield sp - 1;
      }
      default -> throw new CannotRun("the instructions jsr and ret of Java 5 are not modelled");
    };
  }

  private static int push(long[] s, int sp, long value) {
    s[sp] = value;
    return sp + 1;
  }

  private int accessStatic(VmThread thread, Insn insn, long[] s, int sp) {
    VmField field = linker.field(insn);
    if (!run.initialisers.ensure(thread, field.owner)) {
      return AGAIN;
    }
    int statics = run.machine.constants.statics(field.owner).id;
    if (insn.opcode == GETSTATIC) {
      return load(insn, statics, s, sp);
    }
    store(insn, statics, s[sp - field.kind.slots]);
    return sp - field.kind.slots;
  }

  private int load(Insn insn, long via, long[] s, int at) {
    VmField field = linker.field(insn);
    HeapObject object = run.object(via, insn);
    Mode mode = field.isVolatile ? Mode.VOLATILE_LOAD : Mode.PLAIN_LOAD;
    s[at] =
        field.isSettled
            ? memory.loadSettled(via, object, field)
            : memory.load(via, object, field.slot, field.kind, mode);
    return at + field.kind.slots;
  }

  private void store(Insn insn, long via, long value) {
    VmField field = linker.field(insn);
    HeapObject object = run.object(via, insn);
    if (field.isSettled) {
      memory.storeSettled(object, field, value);
    } else {
      Mode mode = field.isVolatile ? Mode.VOLATILE_STORE : Mode.PLAIN_STORE;
      memory.store(via, object, field.slot, field.kind, mode, value);
      if (insn.counts && memory.touched) {
        run.scheduler.current().counts++;
      }
    }
  }

  private int loadElement(long[] s, int at) {
    HeapObject array = run.object(s[at]);
    Kind kind = array.elementKind();
    s[at] = memory.load(s[at], array, place(array, (int) s[at + 1]), kind, Mode.PLAIN_LOAD);
    return at + kind.slots;
  }

  private int storeElement(long[] s, int at) {
    HeapObject array = run.object(s[at]);
    Kind kind = array.elementKind();
    int place = place(array, (int) s[at + 1]);
    if (kind == Kind.REFERENCE) {
      run.checkElement(array, s[at + 2]);
    }
    memory.store(s[at], array, place, kind, Mode.PLAIN_STORE, kind.narrow(s[at + 2]));
    return at;
  }

  private static int place(HeapObject array, int index) {
    if (index < 0 || index >= array.length) {
      throw Thrown.badIndex(index, array.length);
    }
    return HeapObject.placeOf(index, array.elementKind());
  }

  /** The lengths lie in the stack from {@code first} up to {@code end}. */
  private int newArray(VmClass type, long[] s, int first, int end) {
    for (int at = first; at < end; at++) {
      if (s[at] < 0) {
        throw new Thrown(NegativeArraySizeException.class, String.valueOf(s[at]));
      }
    }
    HeapObject array = heap.newArray(type, s[first]);
    for (int i = 0; first + 1 < end && i < array.length; i++) {
      array.slots[i] = newArray(requireNonNull(type.component), s, first + 1, end);
    }
    return array.id;
  }
}
