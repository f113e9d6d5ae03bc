package dev.fencelint.rules;

import dev.fencelint.report.RuleInfo;

/** One kind of bug. */
public interface Rule {
  RuleInfo info();
}
