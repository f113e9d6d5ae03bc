package dev.fencelint.report;

/** How much evidence a finding needs. */
public enum Profile {
  DEFAULT,
  PEDANTIC
}
