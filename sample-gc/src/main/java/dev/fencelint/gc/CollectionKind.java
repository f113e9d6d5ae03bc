package dev.fencelint.gc;

/** The two ways to collect. One heap can use them in any order. */
public enum CollectionKind {
  /** Workers copy the live objects while the mutators are stopped. */
  PARALLEL,

  /** A pause marks the live objects, which then move while the mutators run. */
  CONCURRENT
}
