package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import java.util.function.Consumer;

/** An exhausted thread-local buffer stays exhausted, so every request goes to a shared atomic. */
final class BufferNeverRefilled implements Rule {
  @Override
  public RuleInfo info() {
    return new RuleInfo(
        "BufferNeverRefilled",
        "An exhausted thread-local buffer falls back to a shared atomic and is never refilled.",
        Profile.DEFAULT);
  }

  @Override
  public void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards) {
    analysis.buffers().unrefilled(method).map(BufferNeverRefilled::hazard).forEach(hazards);
  }

  private static Hazard hazard(PathSegment fallback) {
    Site update = fallback.to();
    String message =
        "once the buffer is exhausted every request contends on "
            + Words.name(update)
            + ", since no path from here refills it";
    return new Hazard(update, Hazard.Aspect.OPERATION, message)
        .beside(fallback.from())
        .note(fallback.from(), "the buffer refuses the request here")
        .advise(
            "refill the buffer when it refuses, and keep the shared path for oversized requests");
  }
}
