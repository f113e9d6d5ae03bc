package dev.fencelint.report;

import dev.fencelint.ir.Span;
import java.util.List;

/**
 * One faulty access.
 *
 * @param at where it is reported; always in the file that was checked
 * @param message what can go wrong, as one line with no full stop
 * @param related the other accesses involved, five at most, possibly in other files
 * @param advice the cheapest sufficient fix, in words
 */
public record Finding(RuleInfo rule, Span at, String message, List<Note> related, String advice) {
  public Finding {
    related = List.copyOf(related);
  }

  /** Another place that takes part in a finding, and its part. */
  public record Note(Span at, String message) {}
}
