package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.classes.Code;
import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.memory.HeapObject;
import org.jspecify.annotations.Nullable;

/** One call in progress. Its locals and operands lie in its thread's stack, from {@link #base}. */
final class Frame {
  final Code code;
  final @Nullable Frame caller;
  final int base;
  final int depth;

  /** The instruction being executed; in a caller, the call. */
  int pc;

  int sp;

  /** Whether its return makes the caller execute its instruction again. */
  boolean isDetour;

  /** The object whose monitor a synchronized method holds. */
  @Nullable HeapObject lock;

  /** The object under construction, if the end of this call freezes its final fields. */
  @Nullable HeapObject constructed;

  /** The state at the last backward jump of each loop. */
  Spins.@Nullable Round @Nullable [] rounds;

  Frame(Code code, @Nullable Frame caller, int base) {
    this.code = code;
    this.caller = caller;
    this.base = base;
    depth = caller == null ? 1 : caller.depth + 1;
    sp = base + code.locals;
  }

  Insn insn() {
    return code.instructions[pc];
  }
}
