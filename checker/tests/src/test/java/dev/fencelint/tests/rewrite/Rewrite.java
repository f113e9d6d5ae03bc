package dev.fencelint.tests.rewrite;

/** The ways to rewrite a program. */
public enum Rewrite {
  REFORMAT,
  EXTRACT_ACCESSORS,
  ADD_LOCALS,
  INVERT_IFS,
  REORDER_MEMBERS,
  RENAME
}
