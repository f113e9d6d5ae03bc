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
 * @param after the code once the finding's advice is taken, if the model forbids the outcome then
 * @param assumptions what stands in for code that is not in view, each as a clause
 */
public record Proof(Trial before, Optional<Trial> after, List<String> assumptions) {
  public Proof {
    assumptions = List.copyOf(assumptions);
  }

  /**
   * One litmus test and one model's verdict on it.
   *
   * @param sources the place of each instruction that is in view
   */
  public record Trial(LitmusTest test, Model model, Verdict verdict, Map<Position, Span> sources) {
    public Trial {
      sources = Map.copyOf(sources);
    }
  }
}
