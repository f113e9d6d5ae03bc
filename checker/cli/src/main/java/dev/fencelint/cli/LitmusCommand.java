package dev.fencelint.cli;

import dev.fencelint.cli.litmus.Batch;
import dev.fencelint.cli.litmus.Captions;
import dev.fencelint.cli.litmus.ExecutionGraph;
import dev.fencelint.cli.litmus.JcstressSource;
import dev.fencelint.cli.litmus.VerdictText;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.model.LitmusSyntaxException;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Verdict;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code fencelint litmus}. */
@Command(
    name = "litmus",
    description = "Says whether the memory model allows an outcome, and shows the execution.",
    footerHeading = "Example:%n",
    footer = "  fencelint litmus 'x.set(1) || r0=x.get(); r1=x.get()' 'r0=1 & r1=0'",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:every test got a verdict", "2:a test is malformed or too large"})
final class LitmusCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    SVG,
    JCSTRESS
  }

  private static final String TOO_LARGE = "the test is too large: ";

  @Spec CommandSpec spec;

  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description = "spec (the default) or cumulative.")
  Model model = Model.SPEC;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), svg, or jcstress for the source of class TestLitmus.")
  Format format = Format.TEXT;

  @Option(
      names = "--batch",
      paramLabel = "FILE",
      description = "Reads lines of name<TAB>threads<TAB>outcome and prints each name's verdict.")
  @Nullable Path batch;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "THREADS",
      description = "VarHandle calls, with ';' between statements and '||' between threads.")
  @Nullable String threads;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OUTCOME",
      description = "Final values of registers and variables, joined by '&'.")
  @Nullable String outcome;

  @Override
  public Integer call() throws BadInputException {
    if (batch != null && threads == null && format == Format.TEXT) {
      return decideAll(batch);
    }
    if (batch != null) {
      throw new ParameterException(spec.commandLine(), "--batch takes no THREADS and no --format");
    }
    if (threads == null || outcome == null) {
      throw new ParameterException(spec.commandLine(), "give THREADS and OUTCOME, or --batch FILE");
    }
    LitmusTest test;
    try {
      test = LitmusTest.parse(threads, outcome);
    } catch (LitmusSyntaxException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
    PrintWriter out = spec.commandLine().getOut();
    render(test).forEach(out::println);
    out.flush();
    return ExitCode.CLEAN;
  }

  private List<String> render(LitmusTest test) throws BadInputException {
    if (format == Format.JCSTRESS) {
      return JcstressSource.write("Test", test, Captions.NONE).lines().toList();
    }
    Verdict verdict = model.check(test);
    if (verdict instanceof Verdict.TooLarge refusal) {
      throw new BadInputException(TOO_LARGE + refusal.reason());
    }
    if (verdict instanceof Verdict.Allowed allowed) {
      return format == Format.SVG
          ? ExecutionGraph.allowed(allowed.execution(), Captions.NONE).lines().toList()
          : VerdictText.allowed(model, allowed);
    }
    Verdict.Forbidden forbidden = (Verdict.Forbidden) verdict;
    if (format == Format.TEXT) {
      return VerdictText.forbidden(model, test, forbidden);
    }
    return forbidden
        .rejection()
        .map(rejection -> ExecutionGraph.rejected(rejection, Captions.NONE).lines().toList())
        .orElseThrow(
            () ->
                new BadInputException(
                    "nothing to draw: no coherent order of the writes gives these values"));
  }

  private int decideAll(Path file) throws BadInputException {
    PrintWriter out = spec.commandLine().getOut();
    Failures failures = new Failures(spec.commandLine().getErr());
    int exitCode = ExitCode.CLEAN;
    for (Batch.Row row : Batch.read(file)) {
      String place = file + ":" + row.line() + ": ";
      if (row instanceof Batch.Malformed malformed) {
        exitCode = failures.say(place + malformed.problem());
      } else if (row instanceof Batch.Parsed parsed) {
        Verdict verdict = model.check(parsed.test());
        if (verdict instanceof Verdict.TooLarge refusal) {
          exitCode = failures.say(place + TOO_LARGE + refusal.reason());
        } else {
          out.println(
              parsed.name() + (verdict instanceof Verdict.Allowed ? "\tallowed" : "\tforbidden"));
        }
      }
    }
    out.flush();
    return exitCode;
  }
}
