package dev.fencelint.explorer;

import dev.fencelint.explorer.report.Failure;
import java.util.Locale;
import java.util.Optional;

/**
 * What a search found.
 *
 * @param runs how many runs it made, the failing one included
 * @param startedThreads whether the test started any thread
 */
public record Exploration(int runs, boolean startedThreads, Optional<Failure> failure) {
  /** Such as {@code no failure in 10,000 runs}. */
  public String summary() {
    if (failure.isPresent()) {
      return String.format(Locale.ROOT, "failure in run %,d", runs);
    }
    return startedThreads
        ? String.format(Locale.ROOT, "no failure in %,d run%s", runs, runs == 1 ? "" : "s")
        : "no failure in 1 run; the test starts no thread, so there was nothing to vary";
  }
}
