package dev.fencelint.model;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The two memory models. A check keeps no state, and always gives the same answer for a test. */
public enum Model {
  /** RC11, changed where Java differs: what a correct program may rely on. */
  SPEC,
  /** {@link #SPEC} with {@link Axiom#CUMULATIVITY}, so it allows fewer outcomes. */
  CUMULATIVE;

  /** With an initial write for each variable, this many fill the 64 bits of an event set. */
  public static final int MAX_INSTRUCTIONS = 32;

  /** The most candidate executions with the outcome's values that a check will judge. */
  public static final int MAX_CANDIDATES = 100_000;

  /** The most steps that a check will spend on ordering the writes of one variable. */
  public static final int MAX_SEARCH_STEPS = 1_000_000;

  public Verdict check(LitmusTest test) {
    return Enumeration.decide(test, axioms());
  }

  /**
   * Judges one execution of any length, in time cubic in that length. Its outcome and its {@code
   * sw} are ignored; an allowed one comes back with its {@code sw}.
   */
  public Verdict judge(Execution execution) {
    return GivenExecution.judge(execution, axioms());
  }

  /** The name that users write: {@code spec} or {@code cumulative}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private Set<Axiom> axioms() {
    return this == SPEC
        ? EnumSet.complementOf(EnumSet.of(Axiom.CUMULATIVITY))
        : EnumSet.allOf(Axiom.class);
  }
}
