package dev.fencelint.tests.hosts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The four ways to run Fencelint, each with the arguments that the manual gives. */
public enum Host {
  PLUGIN,
  ERROR_PRONE,
  CHECKER_FRAMEWORK,
  CLI;

  /** Runs the job. Class files go to a new folder inside {@code scratch}. */
  public Outcome run(Job job, Path scratch) throws IOException, InterruptedException {
    return this == CLI
        ? Cli.check(job)
        : Javac.compile(job, javacArguments(job), Files.createTempDirectory(scratch, "classes"));
  }

  /** What turns this host on in javac. */
  public List<String> javacArguments(Job job) {
    List<String> arguments = new ArrayList<>();
    switch (this) {
      case PLUGIN -> {
        arguments.add("-proc:none");
        arguments.add("-Xplugin:Fencelint " + String.join(" ", job.options("--")));
      }
      case ERROR_PRONE -> {
        arguments.addAll(
            List.of("-proc:none", "-XDcompilePolicy=simple", "--should-stop=ifError=FLOW"));
        arguments.add("-XDaddTypeAnnotationsToSymbol=true");
        arguments.add(ErrorProneFlag.onlyFencelint(job.options("-XepOpt:Fencelint:")));
      }
      case CHECKER_FRAMEWORK -> {
        arguments.addAll(List.of("-processor", "dev.fencelint.framework.FencelintChecker"));
        arguments.addAll(job.options("-Afencelint."));
      }
      case CLI -> throw new IllegalStateException("the command line is not run by javac");
    }
    return arguments;
  }
}
