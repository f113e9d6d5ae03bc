package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.memory.HeapObject;
import java.util.List;

/** Keeps with each exception the calls that were in progress when it was made. */
public final class StackTraces {
  private static final int MOST_CALLS = 256;

  private record Trace(List<Insn> calls) {}

  private StackTraces() {}

  public static void fillIn(HeapObject exception, VmThread thread) {
    exception.model =
        new Trace(
            thread.trace(MOST_CALLS).stream()
                .dropWhile(call -> call.method.name.equals("fillInStackTrace"))
                .dropWhile(
                    call ->
                        call.method.name.equals("<init>")
                            && exception.type.isSubtypeOf(call.method.owner))
                .toList());
  }

  public static List<Insn> of(HeapObject exception) {
    return exception.model instanceof Trace trace ? trace.calls() : List.of();
  }
}
