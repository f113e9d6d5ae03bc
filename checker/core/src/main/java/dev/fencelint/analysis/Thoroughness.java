package dev.fencelint.analysis;

/** How much of a file an analysis looks at. */
public enum Thoroughness {
  /** Only the methods in which {@link Triage} cannot rule out a default finding. */
  TRIAGED,
  /** Every method, which must give the same findings. */
  FULL,
  /** Every method, with the weak evidence of sharing that only the pedantic profile wants. */
  PEDANTIC
}
