package dev.fencelint.cli;

/** What the process tells a script. */
final class ExitCode {
  static final int CLEAN = 0;
  static final int FINDINGS = 1;

  /** Some or all of the job was not done, whatever was found in the rest. */
  static final int FAILED = 2;

  private ExitCode() {}
}
