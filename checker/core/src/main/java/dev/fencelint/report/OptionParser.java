package dev.fencelint.report;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads options of the form {@code KEY} or {@code KEY=VALUE}: arguments, behind a prefix that each
 * host picks, and the lines of a config file.
 *
 * <p>A list is one value with commas, because javac and Error Prone keep only the last of a
 * repeated key.
 */
public final class OptionParser {
  private static final String PEDANTIC = "pedantic";
  private static final String SEVERITY = "severity";
  private static final String EXCLUDE = "exclude";
  private static final String BASELINE = "baseline";
  private static final String CONFIG = "config";

  /** Every key, without a prefix. */
  public static final List<String> KEYS = List.of(PEDANTIC, SEVERITY, EXCLUDE, BASELINE, CONFIG);

  /** One option, its key as it was typed, and the folder that its paths start from. */
  private record Setting(String key, String typedKey, @Nullable String value, Path folder) {
    static Setting parse(String text, String prefix, Path folder) throws InvalidOptionException {
      String[] parts = text.split("=", 2);
      String key = named("option", parts[0].strip(), KEYS, each -> prefix + each);
      return new Setting(key, prefix + key, parts.length == 2 ? parts[1].strip() : null, folder);
    }

    List<String> entries(String example) throws InvalidOptionException {
      if (value == null || value.isEmpty()) {
        throw needsValue(example);
      }
      return Arrays.stream(value.split(",", -1)).map(String::strip).toList();
    }

    /** An empty value stands for no file. A URI gets a space past Error Prone's own parser. */
    Optional<Path> file() throws InvalidOptionException {
      if (value == null) {
        throw needsValue("FILE");
      }
      try {
        return Optional.of(value)
            .filter(name -> !name.isEmpty())
            .map(name -> name.startsWith("file:") ? Path.of(URI.create(name)) : Path.of(name))
            .map(folder::resolve);
      } catch (IllegalArgumentException e) {
        throw new InvalidOptionException(typedKey + " is not a file's name: " + e.getMessage());
      }
    }

    private InvalidOptionException needsValue(String example) {
      return new InvalidOptionException(
          "%1$s needs a value, as in %1$s=%2$s".formatted(typedKey, example));
    }
  }

  private final String prefix;
  private final List<RuleInfo> rules;
  private final Map<String, Severity> ruleSeverities = new HashMap<>();
  private Optional<Severity> severity = Optional.empty();
  private Profile profile = Profile.DEFAULT;
  private Exclusions exclusions = Exclusions.NONE;
  private Optional<Path> baseline = Optional.empty();

  private OptionParser(String prefix, List<RuleInfo> rules) {
    this.prefix = prefix;
    this.rules = rules;
  }

  /**
   * Parses arguments as the user typed them, such as {@code --severity=error}, and reads the files
   * that they name. The config file comes first, wherever it is named, so that arguments overrule
   * it.
   */
  public static Options parse(String prefix, List<String> arguments, List<RuleInfo> rules)
      throws InvalidOptionException {
    List<Setting> settings = new ArrayList<>();
    Optional<Path> config = Optional.empty();
    for (String argument : arguments) {
      Setting setting = Setting.parse(argument, prefix, Path.of(""));
      if (setting.key().equals(CONFIG)) {
        config = setting.file();
      } else {
        settings.add(setting);
      }
    }
    OptionParser parser = new OptionParser(prefix, rules);
    if (config.isPresent()) {
      parser.readConfig(config.get(), key -> true);
    }
    for (Setting setting : settings) {
      parser.apply(setting);
    }
    return parser.options();
  }

  /** The baseline that a config file names, which need not exist. */
  static Optional<Path> baselineIn(Path config) throws InvalidOptionException {
    OptionParser parser = new OptionParser("", List.of());
    parser.readConfig(config, BASELINE::equals);
    return parser.baseline;
  }

  private void readConfig(Path file, Predicate<String> wantedKeys) throws InvalidOptionException {
    for (TextFile.Line line : TextFile.read(file)) {
      try {
        String text = line.text().replace('\u00A0', ' ').split("\\s#", 2)[0];
        if (text.contains("\"") || text.matches("(?s).*[=,]\\s*'.*")) {
          throw new InvalidOptionException("values are written without quotes");
        }
        Setting setting = Setting.parse(text, "", file.resolveSibling(""));
        if (wantedKeys.test(setting.key())) {
          apply(setting);
        }
      } catch (InvalidOptionException e) {
        throw line.complaint(String.valueOf(e.getMessage()));
      }
    }
  }

  private void apply(Setting setting) throws InvalidOptionException {
    switch (setting.key()) {
      case PEDANTIC -> profile = isOn(setting.value()) ? Profile.PEDANTIC : Profile.DEFAULT;
      case SEVERITY -> {
        for (String entry : setting.entries("error,RuleName:off")) {
          readSeverity(entry);
        }
      }
      case EXCLUDE -> {
        for (String entry : setting.entries("@Generated,src/test")) {
          exclusions = exclusions.and(entry, new BaseFolder(setting.folder()));
        }
      }
      case BASELINE -> baseline = setting.file();
      default -> throw new InvalidOptionException("a config file cannot name another");
    }
  }

  private Options options() throws InvalidOptionException {
    rejectRulesThatWouldNotRun();
    Optional<Baseline> accepted =
        baseline.isPresent() ? Optional.of(Baseline.read(baseline.get())) : Optional.empty();
    return new Options(profile, severity, ruleSeverities, exclusions, accepted);
  }

  private static boolean isOn(@Nullable String value) throws InvalidOptionException {
    return value == null || named("value", value, List.of(true, false), String::valueOf);
  }

  private void readSeverity(String entry) throws InvalidOptionException {
    String[] parts = entry.split("[:=]", 2);
    String first = parts[0].strip();
    if (parts.length == 2 && !entry.contains(":")) {
      throw new InvalidOptionException(
          "a colon joins a rule and its severity, as in %s:%s".formatted(first, parts[1].strip()));
    } else if (parts.length == 2) {
      RuleInfo rule = named("rule", first, rules, RuleInfo::name);
      ruleSeverities.put(rule.name(), level(parts[1].strip()));
    } else if (rules.stream().anyMatch(rule -> rule.name().equals(first))) {
      throw new InvalidOptionException("%1$s needs a severity, as in %1$s:off".formatted(first));
    } else {
      severity = Optional.of(level(first));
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
