package dev.fencelint.report;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads options of the form {@code KEY} or {@code KEY=VALUE}, behind a prefix that each host picks.
 *
 * <p>A list is one value with commas, because javac and Error Prone keep only the last of a
 * repeated key.
 */
public final class OptionParser {
  private static final String PEDANTIC = "pedantic";
  private static final String SEVERITY = "severity";

  /** Every key, without a prefix. */
  public static final List<String> KEYS = List.of(PEDANTIC, SEVERITY);

  private final String prefix;
  private final List<RuleInfo> rules;
  private final Map<String, Severity> ruleSeverities = new HashMap<>();
  private Optional<Severity> severity = Optional.empty();
  private Profile profile = Profile.DEFAULT;

  private OptionParser(String prefix, List<RuleInfo> rules) {
    this.prefix = prefix;
    this.rules = rules;
  }

  /** Parses arguments as the user typed them, such as {@code --severity=error}. */
  public static Options parse(String prefix, List<String> arguments, List<RuleInfo> rules)
      throws InvalidOptionException {
    OptionParser parser = new OptionParser(prefix, rules);
    for (String argument : arguments) {
      parser.read(argument);
    }
    parser.rejectRulesThatWouldNotRun();
    return new Options(parser.profile, parser.severity, parser.ruleSeverities);
  }

  private void read(String argument) throws InvalidOptionException {
    String[] parts = argument.split("=", 2);
    String value = parts.length == 2 ? parts[1] : null;
    switch (named("option", parts[0], KEYS, key -> prefix + key)) {
      case PEDANTIC -> profile = isOn(value) ? Profile.PEDANTIC : Profile.DEFAULT;
      case SEVERITY -> readSeverities(value);
      default -> throw new AssertionError(argument);
    }
  }

  private static boolean isOn(@Nullable String value) throws InvalidOptionException {
    return value == null || named("value", value, List.of(true, false), String::valueOf);
  }

  private void readSeverities(@Nullable String list) throws InvalidOptionException {
    if (list == null || list.isEmpty()) {
      throw new InvalidOptionException(
          "%1$s needs a value, as in %1$s=error or %1$s=RuleName:off".formatted(prefix + SEVERITY));
    }
    for (String entry : list.split(",", -1)) {
      String[] parts = entry.strip().split("[:=]", 2);
      if (parts.length == 2 && !entry.contains(":")) {
        throw new InvalidOptionException(
            "a colon joins a rule and its severity, as in %s:%s".formatted(parts[0], parts[1]));
      } else if (parts.length == 2) {
        ruleSeverities.put(named("rule", parts[0], rules, RuleInfo::name).name(), level(parts[1]));
      } else if (rules.stream().anyMatch(rule -> rule.name().equals(parts[0]))) {
        throw new InvalidOptionException(
            "%1$s needs a severity, as in %1$s:off".formatted(parts[0]));
      } else {
        severity = Optional.of(level(parts[0]));
      }
    }
  }

  private void rejectRulesThatWouldNotRun() throws InvalidOptionException {
    for (RuleInfo rule : rules) {
      boolean wanted = ruleSeverities.getOrDefault(rule.name(), Severity.OFF) != Severity.OFF;
      if (wanted && rule.profile().compareTo(profile) > 0) {
        throw new InvalidOptionException(rule.name() + " runs only with " + prefix + PEDANTIC);
      }
    }
  }

  private static Severity level(String typed) throws InvalidOptionException {
    return named("severity", typed, Arrays.asList(Severity.values()), Severity::label);
  }

  private static <T> T named(String kind, String typed, List<T> choices, Function<T, String> name)
      throws InvalidOptionException {
    List<String> names = choices.stream().map(name).toList();
    if (!names.contains(typed)) {
      throw new InvalidOptionException(Spelling.unknown(kind, typed, names));
    }
    return choices.get(names.indexOf(typed));
  }
}
