package dev.fencelint.cli;

import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.report.ConfigFile;
import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.report.OptionParser;
import dev.fencelint.report.Options;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
      description = "Read options from this file, and not from the nearest fencelint.conf.")
  @Nullable String config;

  /** The options for checking the paths, in or above which the config file is looked for. */
  Options parse(List<Path> paths) throws InvalidOptionException, BadInputException {
    List<String> arguments = new ArrayList<>();
    arguments.add("--config=" + (config == null ? configOf(paths) : config));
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

  private static String configOf(List<Path> paths) throws BadInputException {
    List<Path> found =
        paths.stream().flatMap(path -> ConfigFile.find(path).stream()).distinct().toList();
    if (found.size() > 1) {
      throw new BadInputException(
          "both %s and %s apply; check their paths apart, or choose one with --config"
              .formatted(found.get(0), found.get(1)));
    }
    return found.isEmpty() ? "" : found.get(0).toString();
  }
}
