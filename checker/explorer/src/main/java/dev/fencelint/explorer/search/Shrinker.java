package dev.fencelint.explorer.search;

import dev.fencelint.explorer.classes.CannotRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds a simple run that fails as a given one does. Its effort is counted in runs and
 * instructions, not in time, so that a seed always gives the same report.
 */
public final class Shrinker {
  private static final int MOST_RUNS = 1_500;
  private static final long MOST_STEPS = 30_000_000;
  private static final int RIVALS = 6;
  private static final int RUNS_FOR_RIVALS = 300;

  /**
   * The simplest run found.
   *
   * @param runsInOrder how many runs without reordering were tried, if none of them failed so
   */
  public record Shrunk(Trial trial, int runsInOrder) {}

  private final Sampler sampler;
  private final Trial found;
  private final long seed;
  private int runs;
  private long steps;

  public Shrinker(Sampler sampler, Trial found, long seed) {
    this.sampler = sampler;
    this.found = found;
    this.seed = seed;
  }

  /** Only takes decisions away. */
  public Shrunk quickly() {
    return new Shrunk(shrink(found), 0);
  }

  /** Also looks for other runs that fail so, first among those without reordering. */
  public Shrunk thoroughly() {
    Trial best = shrink(found);
    int runsInOrder = 0;
    if (best.reorderings() > 0) {
      for (restart(); best.reorderings() > 0 && hasEffortLeft(); ) {
        long next = seed + ++runsInOrder;
        Trial other = attempt(() -> sampler.sample(next, false));
        best = other == null ? best : shrink(other);
      }
    }
    boolean reorders = best.reorderings() > 0;
    List<Trial> rivals = new ArrayList<>();
    for (restart(); runs < RUNS_FOR_RIVALS && rivals.size() < RIVALS && hasEffortLeft(); ) {
      Trial other =
          best.decisions().size() < 2 ? best : attempt(() -> sampler.sample(seed + runs, reorders));
      if (other != null) {
        rivals.add(other);
      }
    }
    restart();
    for (Trial rival : rivals) {
      best = Collections.min(List.of(best, removeDecisions(rival)), Trial.SIMPLICITY);
    }
    return new Shrunk(best, runsInOrder);
  }

  private Trial shrink(Trial trial) {
    restart();
    return removeDecisions(trial);
  }

  /** Delta debugging: drops ever smaller stretches, and then makes old values younger. */
  private Trial removeDecisions(Trial start) {
    Trial best = start;
    for (int length = best.decisions().size(); length > 0 && hasEffortLeft(); ) {
      Trial before = best;
      for (int end = best.decisions().size(); end > 0 && hasEffortLeft(); end -= length) {
        List<Decision> rest = new ArrayList<>(best.decisions());
        rest.subList(Math.min(Math.max(0, end - length), rest.size()), Math.min(end, rest.size()))
            .clear();
        Trial shorter = attempt(() -> sampler.replay(rest));
        best =
            shorter != null && shorter.decisions().size() < best.decisions().size()
                ? shorter
                : best;
      }
      length = length == 1 && !best.equals(before) ? 1 : length / 2;
    }
    for (int i = 0; i < best.decisions().size() && hasEffortLeft(); i++) {
      List<Decision> milder = new ArrayList<>(best.decisions());
      if (milder.get(i).answer() > 1) {
        milder.set(i, new Decision(milder.get(i).place(), 1));
        best = Objects.requireNonNullElse(attempt(() -> sampler.replay(milder)), best);
      }
    }
    return best;
  }

  /** Null unless it fails in the same way. */
  private @Nullable Trial attempt(Supplier<Trial> run) {
    runs++;
    try {
      Trial trial = run.get();
      steps += trial.steps();
      return trial.symptom().equals(found.symptom()) ? trial : null;
    } catch (CannotRun e) {
      // The failure in hand stands, and another run that passes a limit would take as long.
      steps = MOST_STEPS;
      return null;
    }
  }

  private void restart() {
    runs = 0;
    steps = 0;
  }

  private boolean hasEffortLeft() {
    return runs < MOST_RUNS && steps < MOST_STEPS;
  }
}
