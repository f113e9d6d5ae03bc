package dev.fencelint.cli.litmus;

import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Verdict;
import java.util.ArrayList;
import java.util.List;

/** A verdict and its evidence, as {@code fencelint litmus} prints them. */
public final class VerdictText {
  private static final int WIDTH = 80;

  private VerdictText() {}

  public static List<String> allowed(Model model, Verdict.Allowed verdict) {
    List<String> lines = heading("allowed", model, verdict.execution().test());
    lines.addAll(ExecutionTable.draw(verdict.execution(), Captions.NONE));
    return lines;
  }

  public static List<String> forbidden(Model model, LitmusTest test, Verdict.Forbidden verdict) {
    List<String> lines = heading("forbidden", model, test);
    if (verdict.rejection().isEmpty()) {
      lines.add("No coherent order of the writes gives these values.");
      return lines;
    }
    Verdict.Rejection rejection = verdict.rejection().get();
    lines.addAll(Monospace.wrap(Narration.why(rejection), WIDTH));
    lines.add("");
    lines.addAll(ExecutionTable.draw(rejection.candidate(), Captions.NONE));
    return lines;
  }

  private static List<String> heading(String word, Model model, LitmusTest test) {
    return new ArrayList<>(
        List.of(word + " by the " + model + " model: " + test.outcomeText(), ""));
  }
}
