package dev.fencelint.explorer.vm;

import static org.objectweb.asm.Opcodes.*;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Code;
import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.Kind;
import dev.fencelint.explorer.classes.VmClass;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.HeapObject;
import java.util.List;

/** The instructions that change a thread's top frame: calls, returns and {@code athrow}. */
final class Calls {
  private final Run run;
  private final Linker linker;

  Calls(Run run) {
    this.run = run;
    linker = run.machine.linker;
  }

  void execute(VmThread thread, Frame frame, Insn insn) {
    if (insn.opcode == ATHROW) {
      long exception = thread.stack[frame.sp - 1];
      unwind(thread, run.object(exception), exception);
    } else if (insn.opcode <= RETURN) {
      leave(thread, frame);
    } else {
      VmMethod method = select(thread, frame, insn);
      if (!method.isStatic() || run.initialisers.ensure(thread, method.owner)) {
        enter(thread, frame, method);
      }
    }
  }

  private VmMethod select(VmThread thread, Frame frame, Insn insn) {
    VmMethod named = linker.callee(insn);
    if (insn.opcode == INVOKESTATIC) {
      return named;
    }
    VmClass type = run.object(thread.stack[frame.sp - named.argumentSlots], insn).type;
    if (insn.opcode == INVOKESPECIAL) {
      return named;
    }
    if (insn.lastClass != type || insn.lastCallee == null) {
      insn.lastCallee = type.select(named);
      insn.lastClass = type;
    }
    return insn.lastCallee;
  }

  private void enter(VmThread thread, Frame caller, VmMethod method) {
    int base = caller.sp - method.argumentSlots;
    Object implementation = linker.implementation(method);
    if (!(implementation instanceof Code code)) {
      Call call = new Call(run, thread, method, base);
      long result = ((Native) implementation).run(call);
      if (call.substitute != null) {
        thread.push(call.substitute.code(), base);
      } else if (!call.repeats) {
        resume(thread, caller, base, method.result, result);
      }
      return;
    }
    HeapObject lock = null;
    if (code.isSynchronized) {
      lock =
          run.object(
              method.isStatic() ? run.machine.constants.mirror(method.owner) : thread.stack[base]);
      if (!run.monitors.enter(lock, 1)) {
        return;
      }
    }
    Frame frame = thread.push(code, base);
    frame.lock = lock;
    if (method.freezes) {
      frame.constructed = run.object(thread.stack[base]);
    }
  }

  private void leave(VmThread thread, Frame frame) {
    Kind kind = frame.code.method.result;
    long result = kind == Kind.VOID ? 0 : thread.stack[frame.sp - kind.slots];
    pop(thread, frame);
    if (frame.caller != null && !frame.isDetour) {
      resume(thread, frame.caller, frame.base, kind, result);
    }
  }

  private static void resume(VmThread thread, Frame caller, int base, Kind kind, long result) {
    thread.stack[base] = result;
    caller.sp = base + kind.slots;
    caller.pc++;
  }

  private void pop(VmThread thread, Frame frame) {
    if (frame.constructed != null) {
      run.memory.freeze(frame.constructed);
    }
    if (frame.lock != null) {
      run.monitors.exit(frame.lock);
    }
    thread.frame = frame.caller;
  }

  private void unwind(VmThread thread, HeapObject exception, long reference) {
    for (Frame frame = thread.frame; frame != null; frame = thread.frame) {
      for (Code.Handler handler : frame.code.handlers) {
        if (frame.pc >= handler.start()
            && frame.pc < handler.end()
            && (handler.caught() == null || exception.type.extendsClass(handler.caught()))) {
          frame.pc = handler.target();
          frame.sp = frame.base + frame.code.locals;
          thread.stack[frame.sp++] = reference;
          return;
        }
      }
      pop(thread, frame);
    }
    if (run.machine.heap.isLasting()) {
      throw new CannotRun("the JDK fails to set itself up, with " + describe(exception));
    }
    run.freeze();
    thread.detour(run.machine.launcher.method("fail", "(Ljava/lang/Throwable;)V"), reference);
  }

  private String describe(HeapObject exception) {
    HeapObject cause = run.machine.heap.find(exception.get("cause"));
    if (cause != null && cause != exception) {
      return describe(cause);
    }
    List<Insn> trace = StackTraces.of(exception);
    return exception.type.javaName() + (trace.isEmpty() ? "" : " in " + trace.get(0));
  }
}
