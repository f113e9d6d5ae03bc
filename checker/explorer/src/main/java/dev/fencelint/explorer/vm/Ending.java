package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.classes.Insn;
import java.util.List;

/** How a run ended. */
public sealed interface Ending {
  /** Every thread that had to end has ended. */
  record Passed() implements Ending {}

  /**
   * An exception that nothing caught, or a call of {@code System.exit} with a status other than 0.
   *
   * @param causes the exception and then its causes
   */
  record Threw(VmThread thread, List<Cause> causes) implements Ending {}

  /** One exception of a chain: its class, its {@code toString()} and its stack trace. */
  record Cause(String type, String text, List<Insn> trace) {}

  /** No thread can go on. */
  record Hung(List<VmThread> threads) implements Ending {}
}
