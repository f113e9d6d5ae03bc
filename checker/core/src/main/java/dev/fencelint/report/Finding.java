package dev.fencelint.report;

import dev.fencelint.ir.Span;
import java.util.List;
import java.util.Optional;

/**
 * One faulty access.
 *
 * @param at where it is reported; always in the file that was checked
 * @param message what can go wrong, as one line with no full stop
 * @param related the other accesses involved, five at most, possibly in other files
 * @param advice the cheapest sufficient fix, in words; the description of {@code fix} if there is
 *     one
 * @param fix empty where no safe edit exists
 * @param proof empty where the memory model cannot express the finding
 */
public record Finding(
    RuleInfo rule,
    Span at,
    String message,
    List<Note> related,
    String advice,
    Optional<Fix> fix,
    Optional<Proof> proof) {
  public Finding {
    related = List.copyOf(related);
  }

  /** A finding with advice alone. */
  public Finding(RuleInfo rule, Span at, String message, List<Note> related, String advice) {
    this(rule, at, message, related, advice, Optional.empty(), Optional.empty());
  }

  /** Another place that takes part in a finding, and its part. */
  public record Note(Span at, String message) {}
}
