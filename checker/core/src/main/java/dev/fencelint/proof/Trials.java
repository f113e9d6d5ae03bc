package dev.fencelint.proof;

import dev.fencelint.facts.Site;
import dev.fencelint.ir.Body;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Program;
import dev.fencelint.ir.Span;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Position;
import dev.fencelint.proof.Step.Barrier;
import dev.fencelint.proof.Step.MemoryAccess;
import dev.fencelint.protocols.Scenario.Actor;
import dev.fencelint.report.Proof;
import dev.fencelint.report.Proof.Origin;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Records the model's verdicts on patterns, with the source lines that they came from. */
public final class Trials {
  private static final int LONGEST_LINE = 120;

  private final Program program;
  private final Map<URI, List<String>> lines = new HashMap<>();

  public Trials(Program program) {
    this.program = program;
  }

  /** The code as it stands gets the strictest model that allows its outcome. */
  public Proof proof(Pattern before, Optional<Pattern> after) {
    Model model = before.isForbiddenBy(Model.CUMULATIVE) ? Model.SPEC : Model.CUMULATIVE;
    return new Proof(
        trial(before, model),
        after.map(pattern -> trial(pattern, Model.SPEC)),
        Assumptions.of(before));
  }

  /** Whether it is the entry or a return, which stands for code before or after the call. */
  static boolean isCaller(Site site) {
    return site.node().equals(site.graph().entry()) || site.node().isExit();
  }

  private Proof.Trial trial(Pattern pattern, Model model) {
    LitmusTest test = Litmus.of(pattern);
    Map<Position, Origin> origins = new HashMap<>();
    for (Position at : test.positions()) {
      origins.put(at, origin(pattern.threads().get(at.thread()).get(at.index())));
    }
    List<String> titles = new ArrayList<>();
    for (int thread = 0; thread < test.threads().size(); thread++) {
      titles.add(title(pattern.scenario().threads().get(thread)));
    }
    return new Proof.Trial(test, model, model.check(test), titles, origins);
  }

  private static String title(Actor actor) {
    return actor.actions().stream()
        .flatMap(action -> action.site().stream())
        .map(Site::visibleFrame)
        .reduce(Frame::around)
        .or(() -> actor.path().stream().findFirst().map(node -> node.frame()))
        .map(Frame::method)
        .map(
            method ->
                method.isConstructor() ? "new " + method.owner().simpleName() : method.title())
        .orElse("not in view");
  }

  private Origin origin(Step step) {
    if (step instanceof Barrier barrier) {
      return barrier
          .node()
          .map(node -> quote(node.span()))
          .orElse(new Origin(Optional.empty(), "added by the fix"));
    }
    MemoryAccess touch = (MemoryAccess) step;
    Site site = touch.action().site().orElse(null);
    if (site == null) {
      return new Origin(Optional.empty(), "assumed");
    } else if (site.node().equals(site.graph().entry())) {
      return new Origin(Optional.empty(), "assumed, in the caller");
    }
    Origin quoted = quote(site.visibleSpan());
    return touch.changed() ? new Origin(quoted.at(), "changed by the fix") : quoted;
  }

  private Origin quote(Span at) {
    List<String> text =
        lines.computeIfAbsent(at.file(), file -> program.source(file).toString().lines().toList());
    if (at.equals(Body.NO_SOURCE) || at.line() < 1 || at.line() > text.size()) {
      return new Origin(Optional.empty(), "in a class file");
    }
    String line = text.get(at.line() - 1).strip().replaceFirst("\\s//[^\"]*$", "").strip();
    return new Origin(
        Optional.of(at),
        line.codePointCount(0, line.length()) > LONGEST_LINE
            ? line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "..."
            : line);
  }
}
