package dev.fencelint.explorer.search;

import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Orderings;
import dev.fencelint.explorer.vm.Machine;
import dev.fencelint.explorer.vm.Run;
import dev.fencelint.explorer.vm.Stalls;
import java.util.List;
import java.util.function.Supplier;

/** Runs one test, by a seed or by a list of decisions. */
public final class Sampler {
  private final Machine machine;
  private final VmMethod entry;
  private final Orderings orderings;
  private final Trial ordinary;
  private final int patience;

  public Sampler(Machine machine, VmMethod entry, Orderings orderings) {
    this.machine = machine;
    this.entry = entry;
    this.orderings = orderings;
    patience = Stalls.PATIENCE;
    ordinary = replay(List.of());
  }

  private Sampler(Sampler other, int patience) {
    machine = other.machine;
    entry = other.entry;
    orderings = other.orderings;
    ordinary = other.ordinary;
    this.patience = patience;
  }

  /**
   * The same, but quick to take a wait for endless. What it finds must be {@link #confirms
   * confirmed}.
   */
  public Sampler impatient() {
    return new Sampler(this, Stalls.SHORT_PATIENCE);
  }

  public boolean confirms(Trial trial) {
    return replay(trial.decisions()).symptom().equals(trial.symptom());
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
    return machine.run(
        entry, () -> RecordedChoices.replaying(trial.decisions()), orderings, true, patience);
  }

  private Trial run(Supplier<RecordedChoices> choices) {
    Run run = machine.run(entry, choices::get, orderings, false, patience);
    return Trial.of(run, ((RecordedChoices) run.choices).made);
  }
}
