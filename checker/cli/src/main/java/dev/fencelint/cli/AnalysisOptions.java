package dev.fencelint.cli;

import dev.fencelint.report.InvalidOptionException;
import dev.fencelint.report.OptionParser;
import dev.fencelint.report.Options;
import dev.fencelint.report.RuleInfo;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Declares to picocli the options that all hosts share. Their meaning is the shared parser's. */
final class AnalysisOptions {
  @Option(
      names = "--pedantic",
      description = "Also report what rests on weaker evidence, and ordering that buys nothing.")
  boolean pedantic;

  @Option(
      names = "--severity",
      paramLabel = "[RULE:]LEVEL,...",
      description = "off, warning (the default) or error, for one rule or for all the others.")
  List<String> severities = new ArrayList<>();

  Options parse(List<RuleInfo> rules) throws InvalidOptionException {
    List<String> arguments = new ArrayList<>(List.of("--pedantic=" + pedantic));
    severities.forEach(list -> arguments.add("--severity=" + list));
    return OptionParser.parse("--", arguments, rules);
  }
}
