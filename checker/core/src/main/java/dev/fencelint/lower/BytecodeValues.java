package dev.fencelint.lower;

import dev.fencelint.ir.Body;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeInfo;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Runs bytecode on symbolic values, and adds its accesses and calls to a graph. */
final class BytecodeValues extends Interpreter<BytecodeValues.Slot> {
  /** A value on the operand stack or in a local, one or two words wide. */
  record Slot(Value value, int size) implements org.objectweb.asm.tree.analysis.Value {
    @Override
    public int getSize() {
      return size;
    }
  }

  private static final Span SPAN = Body.NO_SOURCE;
  private static final SourceValue ANY = new SourceValue(1);

  /** Asked only for the width of each instruction's result. */
  private final SourceInterpreter widths = new SourceInterpreter();

  private final Program program;
  private final Library library;
  private final Flow flow;

  BytecodeValues(Program program, Library library, Flow flow) {
    super(Opcodes.ASM9);
    this.program = program;
    this.library = library;
    this.flow = flow;
  }

  static Optional<MethodRef> declared(TypeInfo type, String name, String descriptor) {
    List<TypeRef> parameters = parameters(descriptor);
    return type.methods().stream()
        .filter(m -> m.name().equals(name) && m.parameters().equals(parameters))
        .findFirst();
  }

  @Override
  public Slot newValue(@Nullable Type type) {
    return new Slot(Value.UNKNOWN, type == null ? 1 : Math.max(1, type.getSize()));
  }

  @Override
  public Slot newOperation(AbstractInsnNode step) {
    int opcode = step.getOpcode();
    Value value = Value.UNKNOWN;
    if (opcode == Opcodes.ACONST_NULL) {
      value = Value.NULL;
    } else if (opcode <= Opcodes.LCONST_1) {
      value = Value.of(opcode - (opcode >= Opcodes.LCONST_0 ? Opcodes.LCONST_0 : Opcodes.ICONST_0));
    } else if (step instanceof IntInsnNode push) {
      value = Value.of(push.operand);
    } else if (step instanceof LdcInsnNode ldc) {
      value = Folding.constant(ldc.cst instanceof Type type ? type(type) : ldc.cst);
    } else if (step instanceof FieldInsnNode field) {
      value = load(Value.NULL, field);
    } else if (step instanceof TypeInsnNode made) {
      value = flow.emit(new New(type(Type.getObjectType(made.desc))), SPAN);
    }
    return new Slot(value, widths.newOperation(step).getSize());
  }

  @Override
  public Slot copyOperation(AbstractInsnNode step, Slot slot) {
    return slot;
  }

  @Override
  public Slot unaryOperation(AbstractInsnNode step, Slot slot) {
    Value operand = slot.value();
    Value value =
        switch (step.getOpcode()) {
          case Opcodes.GETFIELD -> load(operand, (FieldInsnNode) step);
          case Opcodes.PUTSTATIC -> store(Value.NULL, (FieldInsnNode) step, operand);
          case Opcodes.CHECKCAST, Opcodes.I2L, Opcodes.L2I -> operand;
          case Opcodes.ARRAYLENGTH ->
              flow.load(new FieldOf(operand, FieldRef.LENGTH), TypeRef.INT, SPAN);
          case Opcodes.NEWARRAY, Opcodes.ANEWARRAY -> flow.emit(new New(new TypeRef("?[]")), SPAN);
          default -> Folding.mix(List.of(operand));
        };
    return new Slot(value, widths.unaryOperation(step, ANY).getSize());
  }

  @Override
  public Slot binaryOperation(AbstractInsnNode step, Slot first, Slot second) {
    int opcode = step.getOpcode();
    Value left = first.value();
    Value right = second.value();
    Value value =
        switch (opcode) {
          case Opcodes.PUTFIELD -> store(left, (FieldInsnNode) step, right);
          case Opcodes.IADD, Opcodes.LADD -> Folding.apply(Operator.ADD, left, right);
          case Opcodes.ISUB, Opcodes.LSUB -> Folding.apply(Operator.SUBTRACT, left, right);
          case Opcodes.IMUL, Opcodes.LMUL -> Folding.apply(Operator.MULTIPLY, left, right);
          case Opcodes.IAND, Opcodes.LAND -> Folding.apply(Operator.AND, left, right);
          case Opcodes.IOR, Opcodes.LOR -> Folding.apply(Operator.OR, left, right);
          case Opcodes.ISHL, Opcodes.LSHL -> Folding.apply(Operator.SHIFT_LEFT, left, right);
          case Opcodes.ISHR, Opcodes.LSHR, Opcodes.IUSHR, Opcodes.LUSHR ->
              Folding.apply(Operator.SHIFT_RIGHT, left, right);
          default ->
              opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD
                  ? flow.load(
                      new ElementOf(left, right),
                      opcode == Opcodes.AALOAD ? TypeRef.OBJECT : TypeRef.LONG,
                      SPAN)
                  : Folding.mix(List.of(left, right));
        };
    return new Slot(value, widths.binaryOperation(step, ANY, ANY).getSize());
  }

  @Override
  public Slot ternaryOperation(AbstractInsnNode step, Slot array, Slot index, Slot stored) {
    TypeRef type = step.getOpcode() == Opcodes.AASTORE ? TypeRef.OBJECT : TypeRef.LONG;
    flow.emit(
        Access.store(new ElementOf(array.value(), index.value()), type, stored.value()), SPAN);
    return stored;
  }

  @Override
  public Slot naryOperation(AbstractInsnNode step, List<? extends Slot> slots) {
    List<Value> operands = slots.stream().map(Slot::value).toList();
    return new Slot(
        step instanceof MethodInsnNode call ? invoke(call, operands) : Value.UNKNOWN,
        Math.max(1, widths.naryOperation(step, List.of()).getSize()));
  }

  @Override
  public void returnOperation(AbstractInsnNode step, Slot value, Slot expected) {}

  @Override
  public Slot merge(Slot first, Slot second) {
    throw new UnsupportedOperationException("straight-line code has no merge");
  }

  /** Adds the events of one instruction whose operands are unknown. */
  void sketch(AbstractInsnNode step) {
    if (step instanceof MethodInsnNode call) {
      int count = parameters(call.desc).size() + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
      invoke(call, Collections.nCopies(count, Value.UNKNOWN));
    } else if (step instanceof FieldInsnNode field) {
      load(Value.UNKNOWN, field);
    } else if (step.getOpcode() == Opcodes.MONITORENTER) {
      flow.emit(new Monitor(Value.UNKNOWN, true), SPAN);
    }
  }

  private Value invoke(MethodInsnNode step, List<Value> operands) {
    TypeRef owner = type(Type.getObjectType(step.owner));
    List<TypeRef> supertypes = program.type(owner).map(TypeInfo::supertypes).orElse(List.of(owner));
    MethodRef method =
        supertypes.stream()
            .flatMap(
                type ->
                    program
                        .type(type)
                        .flatMap(info -> declared(info, step.name, step.desc))
                        .stream())
            .findFirst()
            .orElse(MethodRef.implicit(owner, step.name));
    boolean isStatic = step.getOpcode() == Opcodes.INVOKESTATIC;
    Call call =
        new Call(
            method,
            Role.NONE,
            isStatic ? Value.NULL : operands.get(0),
            owner,
            operands.subList(isStatic ? 0 : 1, operands.size()),
            !isStatic && step.getOpcode() != Opcodes.INVOKESPECIAL,
            false);
    return new Invocation(call, parameters(step.desc), type(Type.getReturnType(step.desc)), SPAN)
        .emit(library.meaning(method, () -> supertypes), flow);
  }

  private Value load(Value holder, FieldInsnNode step) {
    return field(step)
        .map(field -> flow.load(new FieldOf(holder, field), field.type(), SPAN))
        .orElse(Value.UNKNOWN);
  }

  private Value store(Value holder, FieldInsnNode step, Value value) {
    field(step)
        .ifPresent(
            field ->
                flow.emit(Access.store(new FieldOf(holder, field), field.type(), value), SPAN));
    return value;
  }

  private Optional<FieldRef> field(FieldInsnNode step) {
    return program.field(type(Type.getObjectType(step.owner)), step.name);
  }

  private static List<TypeRef> parameters(String descriptor) {
    return Arrays.stream(Type.getArgumentTypes(descriptor)).map(BytecodeValues::type).toList();
  }

  private static TypeRef type(Type type) {
    return new TypeRef(type.getClassName());
  }
}
