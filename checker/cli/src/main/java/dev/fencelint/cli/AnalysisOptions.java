package dev.fencelint.cli;

import dev.fencelint.cli.check.Configuration;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.ConfigFile;
import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.report.OptionParser;
import dev.fencelint.report.Options;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Declares to picocli the options that all hosts share. Their meaning is the shared parser's. */
final class AnalysisOptions {
  @Option(
      names = "--pedantic",
      description = "Also report what rests on weaker evidence, and ordering that buys nothing.")
  @Nullable Boolean pedantic;

  @Option(
      names = "--severity",
      paramLabel = "[RULE:]LEVEL,...",
      description = "off, warning (the default) or error, for one rule or for all the others.")
  List<String> severities = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "GLOB,...",
      description = "Report nothing in these files and folders. @Generated is an entry too.")
  List<String> exclusions = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Report only the findings that this file does not list.")
  @Nullable String baseline;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "Read options from this file, and not from each source's nearest fencelint.conf.")
  @Nullable String config;

  /** The options of each file. A config file is read once, however many files it applies to. */
  Configuration parse(List<SourceFile> files) throws InvalidOptionException {
    Map<Path, Options> byFolder = new HashMap<>();
    Map<String, Options> byConfig = new HashMap<>();
    for (SourceFile file : files) {
      if (!byFolder.containsKey(folderOf(file))) {
        String nearest = configOf(file.path());
        if (!byConfig.containsKey(nearest)) {
          byConfig.put(nearest, parseWith(nearest));
        }
        byFolder.put(folderOf(file), byConfig.get(nearest));
      }
    }
    return file -> Objects.requireNonNull(byFolder.get(folderOf(file)));
  }

  /** The options of one file, which need not exist. */
  Options parse(Path file) throws InvalidOptionException {
    return parseWith(configOf(file));
  }

  private static Path folderOf(SourceFile file) {
    return file.path().resolveSibling("");
  }

  private Options parseWith(String configFile) throws InvalidOptionException {
    List<String> arguments = new ArrayList<>();
    arguments.add("--config=" + configFile);
    if (pedantic != null) {
      arguments.add("--pedantic=" + pedantic);
    }
    if (baseline != null) {
      arguments.add("--baseline=" + baseline);
    }
    severities.forEach(list -> arguments.add("--severity=" + list));
    exclusions.forEach(list -> arguments.add("--exclude=" + list));
    return OptionParser.parse("--", arguments, Rules.all().stream().map(Rule::info).toList());
  }

  /** Empty for none. */
  String configOf(Path file) {
    return config != null ? config : ConfigFile.find(file).map(Path::toString).orElse("");
  }
}
