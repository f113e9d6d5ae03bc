package dev.fencelint.cli;

import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code fencelint rules}. */
@Command(name = "rules", description = "Lists the rules.")
final class RulesCommand implements Runnable {
  @Spec CommandSpec spec;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    for (Rule rule : Rules.all()) {
      RuleInfo info = rule.info();
      out.println(info.name() + (info.profile() == Profile.PEDANTIC ? " (with --pedantic)" : ""));
      out.println("    " + info.summary());
    }
  }
}
