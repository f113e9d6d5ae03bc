package dev.fencelint.lower;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.Unit;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Recovers the straight-line methods of a class file, which is where accessors and fences are, and
 * the main line of its class initializer, which is where handles are bound.
 */
final class ClassFileLowering {
  private static final int MOST_INSTRUCTIONS = 80;

  private final Program program;
  private final Library library;

  ClassFileLowering(Program program, Library library) {
    this.program = program;
    this.library = library;
  }

  Unit lower(TypeInfo type, byte[] bytes) {
    ClassNode file = new ClassNode();
    new ClassReader(bytes).accept(file, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    List<Body> bodies = new ArrayList<>();
    List<Body> sketches = new ArrayList<>();
    for (MethodNode code : file.methods) {
      if (code.name.equals(MethodRef.CLASS_INITIALIZER)) {
        lower(MethodRef.implicit(type.type(), code.name, Trait.STATIC), code)
            .ifPresent(bodies::add);
      } else if (isStraight(code)) {
        BytecodeValues.declared(type, code.name, code.desc)
            .flatMap(method -> lower(method, code))
            .ifPresent(bodies::add);
      } else {
        BytecodeValues.declared(type, code.name, code.desc)
            .ifPresent(method -> sketches.add(sketch(method, code)));
      }
    }
    return new Unit(List.of(type.type()), bodies, sketches, List.of());
  }

  /**
   * The monitors, calls and field accesses of a method, which tell whether it may order anything.
   */
  private Body sketch(MethodRef method, MethodNode code) {
    Flow flow = new Flow(method, Body.NO_SOURCE);
    BytecodeValues values = new BytecodeValues(program, library, flow);
    if (method.is(Trait.SYNCHRONIZED)) {
      flow.emit(new Monitor(Value.UNKNOWN, true), Body.NO_SOURCE);
    }
    code.instructions.forEach(values::sketch);
    return flow.finish();
  }

  private static boolean isStraight(MethodNode code) {
    return code.instructions.size() > 0
        && code.instructions.size() <= MOST_INSTRUCTIONS
        && Arrays.stream(code.instructions.toArray())
            .noneMatch(
                step ->
                    step instanceof JumpInsnNode
                        || isSwitch(step)
                        || step.getOpcode() == Opcodes.ATHROW);
  }

  private static boolean isSwitch(AbstractInsnNode step) {
    return step.getOpcode() == Opcodes.TABLESWITCH || step.getOpcode() == Opcodes.LOOKUPSWITCH;
  }

  private Optional<Body> lower(MethodRef method, MethodNode code) {
    Flow flow = new Flow(method, Body.NO_SOURCE);
    BytecodeValues values = new BytecodeValues(program, library, flow);
    Frame<BytecodeValues.Slot> frame = new Frame<>(code.maxLocals, code.maxStack);
    int local = 0;
    if (!method.is(Trait.STATIC)) {
      frame.setLocal(local++, new BytecodeValues.Slot(Value.THIS, 1));
    }
    int parameter = 1;
    for (Type type : Type.getArgumentTypes(code.desc)) {
      frame.setLocal(local, new BytecodeValues.Slot(new Parameter(parameter++), type.getSize()));
      local += type.getSize();
    }
    Value lock = method.is(Trait.STATIC) ? new Constant(method.owner()) : Value.THIS;
    if (method.is(Trait.SYNCHRONIZED)) {
      flow.emit(new Monitor(lock, true), Body.NO_SOURCE);
    }
    AbstractInsnNode step = code.instructions.getFirst();
    try {
      for (; step != null && !leaves(step); step = next(code, step)) {
        if (step.getOpcode() >= 0) {
          frame.execute(step, values);
        }
      }
    } catch (AnalyzerException e) {
      return Optional.empty();
    }
    if (method.is(Trait.SYNCHRONIZED)) {
      flow.emit(new Monitor(lock, false), Body.NO_SOURCE);
    }
    flow.end(
        new Return(frame.getStackSize() > 0 ? frame.pop().value() : Value.UNKNOWN), Body.NO_SOURCE);
    return Optional.of(flow.finish());
  }

  private static boolean leaves(AbstractInsnNode step) {
    int opcode = step.getOpcode();
    return (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN)
        || opcode == Opcodes.ATHROW
        || isSwitch(step);
  }

  /** Takes each forward {@code goto}, which steps over handlers, and no other jump. */
  private static @Nullable AbstractInsnNode next(MethodNode code, AbstractInsnNode step) {
    return step instanceof JumpInsnNode jump
            && jump.getOpcode() == Opcodes.GOTO
            && code.instructions.indexOf(jump.label) > code.instructions.indexOf(step)
        ? jump.label
        : step.getNext();
  }
}
