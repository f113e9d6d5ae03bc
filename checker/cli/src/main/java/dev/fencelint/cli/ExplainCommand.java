package dev.fencelint.cli;

import dev.fencelint.cli.manual.RulePage;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.report.Spelling;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code fencelint explain}. */
@Command(name = "explain", description = "Prints a rule's page of the manual.")
final class ExplainCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "RULE", description = "A name from 'fencelint rules', in any case.")
  String name = "";

  @Override
  public Integer call() throws BadInputException {
    List<RuleInfo> rules = Rules.all().stream().map(Rule::info).toList();
    for (RuleInfo rule : rules) {
      if (rule.name().equalsIgnoreCase(name)) {
        spec.commandLine().getOut().print(RulePage.of(rule).markdown());
        return ExitCode.CLEAN;
      }
    }
    throw new BadInputException(
        Spelling.unknown("rule", name, rules.stream().map(RuleInfo::name).toList()));
  }
}
