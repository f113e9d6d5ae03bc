package dev.fencelint.explorer.classes;

/**
 * Whose code a class is. Only the user's is initialised afresh in each run and shown in reports.
 */
public enum Origin {
  JDK,
  /** An assertion library or a language's runtime. */
  FRAMEWORK,
  /** The explorer's own models. */
  GUEST,
  USER
}
