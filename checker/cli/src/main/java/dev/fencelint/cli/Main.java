package dev.fencelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.check.SourceCheck;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code fencelint} command. */
@Command(
    name = "fencelint",
    description = "Finds memory-ordering bugs in Java source.",
    subcommands = {
      CheckCommand.class,
      RulesCommand.class,
      ExplainCommand.class,
      AnnotateCommand.class,
      MutateCommand.class,
      ExploreCommand.class,
      LitmusCommand.class,
      LspCommand.class,
      CompletionCommand.class
    },
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws InterruptedException {
    System.exit(runOnStandardStreams(arguments));
  }

  static int runOnStandardStreams(String[] arguments) throws InterruptedException {
    // Not System.out, which would hide a failed write from checkError.
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    return run(out, new PrintWriter(System.err, true, UTF_8), arguments);
  }

  /** Runs one command line and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments)
      throws InterruptedException {
    Failures failures = new Failures(err);
    CommandLine commandLine =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((e, unused) -> failures.badUsage(e))
            .setExecutionExceptionHandler((e, command, parsed) -> failures.failed(e));
    FutureTask<Integer> command = new FutureTask<>(() -> commandLine.execute(arguments));
    try {
      new Thread(null, command, "fencelint", SourceCheck.STACK_BYTES).start();
      int exitCode = command.get();
      return out.checkError() ? failures.say("cannot write to standard output") : exitCode;
    } catch (ExecutionException e) {
      return failures.failed(e.getCause() == null ? e : e.getCause());
    } catch (OutOfMemoryError noThread) {
      return failures.failed(noThread);
    } finally {
      err.flush();
    }
  }
}
