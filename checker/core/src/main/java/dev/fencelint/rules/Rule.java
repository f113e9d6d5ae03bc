package dev.fencelint.rules;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.report.RuleInfo;
import java.util.function.Consumer;

/** One kind of bug. */
public interface Rule {
  RuleInfo info();

  /** Looks at one entry point of the file in view. */
  void check(MethodFacts method, FileAnalysis analysis, Consumer<Hazard> hazards);
}
