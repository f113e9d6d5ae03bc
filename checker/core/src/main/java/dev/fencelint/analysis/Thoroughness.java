package dev.fencelint.analysis;

/** How much of a file an analysis looks at. */
public enum Thoroughness {
  /** Only the methods in which {@link Gate} cannot rule out a default finding. */
  GATED,
  /** Every method, which must give the same findings. */
  FULL,
  /** Every method, with the weak evidence of sharing that only the pedantic profile wants. */
  PEDANTIC
}
