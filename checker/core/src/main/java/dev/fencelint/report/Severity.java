package dev.fencelint.report;

import java.util.Locale;

/** What becomes of a rule's findings. */
public enum Severity {
  OFF,
  WARNING,
  ERROR;

  /** The word for it in options and in output. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
