package dev.fencelint.explorer.search;

import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.vm.Ending;
import dev.fencelint.explorer.vm.Run;
import java.util.Comparator;
import java.util.List;

/**
 * What is kept of one run.
 *
 * @param symptom the same for runs that fail in the same way; empty if it passed
 * @param usersPoints how often a thread could have been preempted in the user's own code
 */
public record Trial(
    List<Decision> decisions,
    String symptom,
    int events,
    int usersPoints,
    int threads,
    long steps) {
  private static final String STALLED = "stalled";

  /** The simplest run comes first. */
  static final Comparator<Trial> SIMPLICITY =
      Comparator.comparingLong(Trial::reorderings)
          .thenComparingInt(trial -> trial.decisions.size())
          .thenComparingInt(Trial::events);

  static Trial of(Run run, List<Decision> decisions) {
    int threads = run.scheduler.threads().size();
    return new Trial(
        decisions,
        symptom(run.ending()),
        run.memory.graph.size(),
        run.scheduler.usersPoints(),
        threads,
        run.steps);
  }

  private static String symptom(Ending ending) {
    if (ending instanceof Ending.Threw threw) {
      Ending.Cause cause = threw.causes().get(0);
      return cause.type() + cause.trace().stream().filter(Insn::isUsers).findFirst();
    }
    if (ending instanceof Ending.Hung hung) {
      return hung.threads().stream().anyMatch(thread -> thread.hasStalled) ? STALLED : "hung";
    }
    return "";
  }

  /** Whether it ended only because a wait that never repeats itself had lasted very long. */
  public boolean stalled() {
    return symptom.equals(STALLED);
  }

  public boolean failed() {
    return !symptom.isEmpty();
  }

  long reorderings() {
    return decisions.stream().filter(Decision::reorders).count();
  }
}
