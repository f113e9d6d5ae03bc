package dev.fencelint.model;

import java.util.Optional;

/** A model's answer about a test's outcome. */
public sealed interface Verdict {
  /** The outcome can happen, as {@code execution} shows. */
  record Allowed(Execution execution) implements Verdict {}

  /**
   * The outcome cannot happen.
   *
   * @param rejection one candidate with the outcome's values; empty if the search met none, as when
   *     nothing writes a value that the outcome asks for
   */
  record Forbidden(Optional<Rejection> rejection) implements Verdict {}

  /** The test is past one of the limits of {@link Model}, and was not decided. */
  record TooLarge(String reason) implements Verdict {}

  /** A candidate execution that the model does not allow, and the first axiom that it breaks. */
  record Rejection(Execution candidate, Axiom axiom) {}
}
