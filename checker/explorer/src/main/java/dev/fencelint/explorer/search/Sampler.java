package dev.fencelint.explorer.search;

import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Orderings;
import dev.fencelint.explorer.vm.Machine;
import dev.fencelint.explorer.vm.Run;
import java.util.List;
import java.util.function.Supplier;

/** Runs one test, by a seed or by a list of decisions. */
public final class Sampler {
  private final Machine machine;
  private final VmMethod entry;
  private final Orderings orderings;
  private final Trial ordinary;

  public Sampler(Machine machine, VmMethod entry, Orderings orderings) {
    this.machine = machine;
    this.entry = entry;
    this.orderings = orderings;
    ordinary = replay(List.of());
  }

  /** The run in which no thread is preempted and every load sees the newest value. */
  public Trial ordinary() {
    return ordinary;
  }

  public Trial sample(long seed, boolean reorders) {
    return run(() -> new RandomChoices(seed, ordinary, reorders));
  }

  Trial replay(List<Decision> decisions) {
    return run(() -> RecordedChoices.replaying(decisions));
  }

  /** Repeats a trial, and keeps all that a report needs. It is valid until the next run. */
  public Run trace(Trial trial) {
    return machine.run(entry, () -> RecordedChoices.replaying(trial.decisions()), orderings, true);
  }

  private Trial run(Supplier<RecordedChoices> choices) {
    Run run = machine.run(entry, choices::get, orderings, false);
    return Trial.of(run, ((RecordedChoices) run.choices).made);
  }
}
