package dev.fencelint.report;

import java.util.Map;
import java.util.Optional;

/**
 * The settings that mean the same in every host.
 *
 * @param severity that of the rules that {@code ruleSeverities} does not name, if the user set one
 * @param ruleSeverities by rule name
 */
public record Options(
    Profile profile,
    Optional<Severity> severity,
    Map<String, Severity> ruleSeverities,
    Exclusions exclusions,
    Optional<Baseline> baseline) {
  public Options {
    ruleSeverities = Map.copyOf(ruleSeverities);
  }

  /** Empty if the user left it open, so that a host with severities of its own may decide. */
  public Optional<Severity> chosenSeverity(RuleInfo rule) {
    return Optional.ofNullable(ruleSeverities.get(rule.name())).or(() -> severity);
  }

  /** The severity of the rule's findings. */
  public Severity severityOf(RuleInfo rule) {
    return chosenSeverity(rule).orElse(Severity.WARNING);
  }

  /** Whether the rule can report anything. */
  public boolean runs(RuleInfo rule) {
    return rule.profile().compareTo(profile) <= 0 && severityOf(rule) != Severity.OFF;
  }
}
