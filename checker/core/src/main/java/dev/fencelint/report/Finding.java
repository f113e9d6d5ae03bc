package dev.fencelint.report;

import dev.fencelint.ir.FieldRef;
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
 * @param accesses the faulty access, as the checked file spells it; several if their faults show at
 *     this one place
 * @param cause present for a plain read of a field by its name
 */
public record Finding(
    RuleInfo rule,
    Span at,
    String message,
    List<Note> related,
    String advice,
    Optional<Fix> fix,
    Optional<Proof> proof,
    List<Span> accesses,
    Optional<Cause> cause) {
  public Finding {
    related = List.copyOf(related);
    accesses = List.copyOf(accesses);
  }

  /** A finding about the very place where it is reported. */
  public Finding(
      RuleInfo rule,
      Span at,
      String message,
      List<Note> related,
      String advice,
      Optional<Fix> fix,
      Optional<Proof> proof) {
    this(rule, at, message, related, advice, fix, proof, List.of(at), Optional.empty());
  }

  /** A finding with advice alone. */
  public Finding(RuleInfo rule, Span at, String message, List<Note> related, String advice) {
    this(rule, at, message, related, advice, Optional.empty(), Optional.empty());
  }

  /** This finding, about the given accesses. */
  public Finding about(List<Span> accesses, Optional<Cause> cause) {
    return new Finding(rule, at, message, related, advice, fix, proof, accesses, cause);
  }

  /** Another place that takes part in a finding, and its part. */
  public record Note(Span at, String message) {}

  /** What like findings of one rule have in common: the field, and how strong the evidence is. */
  public record Cause(FieldRef field, Profile profile) {}
}
