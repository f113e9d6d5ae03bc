package dev.fencelint.cli.litmus;

import dev.fencelint.ir.Span;
import dev.fencelint.model.Event;
import dev.fencelint.model.Execution;
import dev.fencelint.model.Instruction;
import dev.fencelint.model.Model;
import dev.fencelint.model.Position;
import dev.fencelint.model.Verdict;
import dev.fencelint.report.Finding;
import dev.fencelint.report.Proof;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The execution behind a finding, and what its fix does to it, in words and as a drawing. */
public final class Explanation {
  private static final int WIDTH = 96;

  private Explanation() {}

  /** Plain text for a fixed-width font, without line ends; empty if the finding has no proof. */
  public static List<String> lines(Finding finding) {
    return finding.proof().map(Explanation::lines).orElse(List.of());
  }

  private static List<String> lines(Proof proof) {
    Proof.Trial before = proof.before();
    List<String> lines = new ArrayList<>(Monospace.wrap(verdictBefore(proof), WIDTH));
    if (before.verdict() instanceof Verdict.Allowed allowed) {
      lines.add("");
      lines.addAll(ExecutionTable.draw(allowed.execution(), captions(before)));
      lines.add("");
    }
    assumptions(proof).forEach(sentence -> lines.addAll(Monospace.wrap(sentence, WIDTH)));
    lines.add(command(before));
    proof
        .after()
        .ifPresent(
            after -> {
              lines.add("");
              lines.addAll(Monospace.wrap(verdictAfter(proof, after), WIDTH));
              lines.add(command(after));
            });
    return lines;
  }

  /** What the model says about the code as it stands, as a sentence. */
  public static String verdictBefore(Proof proof) {
    Proof.Trial trial = proof.before();
    String outcome = trial.test().outcomeText();
    if (!proof.showsFailure()) {
      return "The spec model forbids " + outcome + " as the code stands.";
    }
    String verdict =
        trial.model() == Model.CUMULATIVE
            ? "Both memory models allow " + outcome + "."
            : "The spec model allows " + outcome + ", though the cumulative model does not.";
    return story(trial)
        + verdict
        + " Its numbers stand for old and new values, and are not those of the code.";
  }

  /** What each thread sees, in the user's names. */
  private static String story(Proof.Trial trial) {
    Map<Integer, List<String>> seen = new TreeMap<>();
    for (Event event : ((Verdict.Allowed) trial.verdict()).execution().events()) {
      if (event.read().isPresent() && event.instruction() instanceof Instruction.Access access) {
        seen.computeIfAbsent(event.position().thread(), thread -> new ArrayList<>())
            .add(
                (event.read().get().source().isPresent() ? "the new '" : "the old '")
                    + access.variable()
                    + "'");
      }
    }
    return seen.entrySet().stream()
        .map(
            reads ->
                "Thread %d (%s) sees %s. "
                    .formatted(
                        reads.getKey(),
                        trial.threads().get(reads.getKey()),
                        String.join(" and then ", reads.getValue())))
        .collect(Collectors.joining());
  }

  /** What the model says about the changed code, as a sentence. */
  public static String verdictAfter(Proof proof, Proof.Trial after) {
    if (after.verdict() instanceof Verdict.Allowed) {
      return "After the fix there is one load, so the value that is used is the one tested.";
    }
    return "After the fix, the spec model "
        + (proof.showsFailure() ? "" : "still ")
        + "forbids that outcome.";
  }

  /** One sentence for each. */
  public static List<String> assumptions(Proof proof) {
    return proof.assumptions().stream().map(clause -> "Assumed: " + clause + ".").toList();
  }

  /** One instruction of an allowed execution, with what it read and wrote. */
  public static String step(Proof.Trial trial, Position position) {
    Execution execution = ((Verdict.Allowed) trial.verdict()).execution();
    Narration narration = new Narration(execution);
    Event event = execution.event(position);
    return narration.heading(event) + narration.effect(event).map(" "::concat).orElse("");
  }

  /** The command that runs the test again. Its text has no quote that a shell would read. */
  public static String command(Proof.Trial trial) {
    String model = trial.model() == Model.SPEC ? "" : "--model " + trial.model() + " ";
    return "fencelint litmus " + model + trial.test();
  }

  /** The methods and source lines that a trial's threads and instructions stand for. */
  public static Captions captions(Proof.Trial trial) {
    boolean oneFile =
        trial.origins().values().stream()
                .flatMap(origin -> origin.at().stream())
                .map(Span::file)
                .distinct()
                .count()
            == 1;
    Map<Position, String> instructions = new HashMap<>();
    trial
        .origins()
        .forEach((position, origin) -> instructions.put(position, caption(origin, oneFile)));
    Map<Integer, String> threads = new HashMap<>();
    for (int thread = 0; thread < trial.threads().size(); thread++) {
      threads.put(thread, "Thread " + thread + ": " + trial.threads().get(thread));
    }
    return new Captions(instructions, threads);
  }

  private static String caption(Proof.Origin origin, boolean oneFile) {
    return origin
        .at()
        .map(at -> (oneFile ? "line " : at.fileName() + ":") + at.line() + ": " + origin.text())
        .orElse("(" + origin.text() + ")");
  }
}
