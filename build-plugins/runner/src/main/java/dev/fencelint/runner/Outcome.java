package dev.fencelint.runner;

import java.nio.file.Path;
import java.util.List;

/** How one run ended, and all that it printed. */
public record Outcome(Status status, List<String> lines) {
  /** The command line's three exit codes. */
  public enum Status {
    CLEAN,
    FINDINGS,
    FAILED
  }

  /** What a build says when it fails on {@link Status#FAILED}. */
  public static final String FAILURE =
      "Fencelint could not do all of its job; see above. If a file is at fault, 'exclude = GLOB' in fencelint.conf leaves it out.";

  /** What a build says when it fails on {@link Status#FINDINGS}, given its own commands. */
  public static String advice(Path report, String fix, String baseline) {
    return """
        Fencelint found memory-ordering bugs; see above, or %s
          To mend those that have a safe edit: %s
          To keep one, with a comment on why: @SuppressWarnings("RuleName")
          To accept them all for now: %s"""
        .formatted(report.toUri(), fix, baseline);
  }
}
