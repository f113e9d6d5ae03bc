package dev.fencelint.cli;

import dev.fencelint.cli.lsp.Server;
import dev.fencelint.cli.lsp.Settings;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code fencelint lsp}. */
@Command(
    name = "lsp",
    description = "Runs the language server for an editor, on standard input and output.",
    abbreviateSynopsis = true,
    sortOptions = false)
final class LspCommand implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  @Mixin AnalysisOptions analysis = new AnalysisOptions();

  @Mixin SourceOptions sources = new SourceOptions();

  @Option(names = "--stdio", description = "Changes nothing; some editors pass it.")
  boolean stdio;

  @Override
  public Integer call() {

    Settings.Lookup settings =
        file -> new Settings(analysis.parse(file), sources.classPath(), sources.charset());
    return new Server(settings, PATIENCE, Version.number()).serve(System.in, System.out);
  }
}
