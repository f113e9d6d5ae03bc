package dev.fencelint.report;

import dev.fencelint.ir.Span;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Position;
import dev.fencelint.model.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the memory model says about the accesses of a finding. It covers that pattern alone, and not
 * the whole program.
 *
 * @param before the code as it stands
 * @param after the code once the finding's advice is taken. Its outcome is forbidden, unless the
 *     fix leaves one load in place of two, and so no way to ask for the outcome
 * @param assumptions what stands in for code that is not in view, each as a clause
 */
public record Proof(Trial before, Optional<Trial> after, List<String> assumptions) {
  public Proof {
    assumptions = List.copyOf(assumptions);
  }

  /** False where the finding is about needless ordering, and the outcome is forbidden already. */
  public boolean showsFailure() {
    return before.verdict() instanceof Verdict.Allowed;
  }

  /**
   * One litmus test and one model's verdict on it.
   *
   * @param threads the method that each thread runs, or its part where that is not in view
   * @param origins what each instruction stands for
   */
  public record Trial(
      LitmusTest test,
      Model model,
      Verdict verdict,
      List<String> threads,
      Map<Position, Origin> origins) {
    public Trial {
      threads = List.copyOf(threads);
      origins = Map.copyOf(origins);
    }
  }

  /**
   * Where an instruction comes from.
   *
   * @param at empty if it is assumed, or is not in the source yet
   * @param text its line of source, or else a few words
   */
  public record Origin(Optional<Span> at, String text) {}
}
