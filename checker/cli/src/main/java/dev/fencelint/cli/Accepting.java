package dev.fencelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fencelint.cli.check.Results;
import dev.fencelint.cli.format.Summary;
import dev.fencelint.cli.source.AtomicFile;
import dev.fencelint.cli.source.BadInputException;
import dev.fencelint.cli.source.SourceFile;
import dev.fencelint.report.ConfigFile;
import dev.fencelint.report.InvalidOptionException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code check} that write baselines. */
final class Accepting {
  private static final String DEFAULT_BASELINE = "fencelint-baseline.txt";

  @Option(
      names = "--accept",
      description =
          "Accept the present findings: list them in the config file's baseline, and exit with 0."
              + " Makes both files if need be.")
  boolean accept;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "The same, in this file, and with no change to the config file.")
  @Nullable Path file;

  private record Target(BaselineWriter writer, Set<SourceFile> sources) {}

  private final Map<Path, Target> targets = new TreeMap<>();
  private final Set<Path> configsWithoutBaseline = new TreeSet<>();

  boolean isWanted() {
    return accept || file != null;
  }

  /** Finds each file's baseline, and refuses before any analysis one that cannot be written. */
  void prepare(List<SourceFile> sources, AnalysisOptions analysis)
      throws BadInputException, InvalidOptionException {
    if (file != null) {
      add(file, sources);
    } else if (accept) {
      Map<Path, List<SourceFile>> byConfig = new HashMap<>();
      for (SourceFile source : sources) {
        byConfig.computeIfAbsent(configOf(source, analysis), any -> new ArrayList<>()).add(source);
      }
      for (Map.Entry<Path, List<SourceFile>> group : byConfig.entrySet()) {
        add(baselineOf(group.getKey()), group.getValue());
      }
    }
    if (isWanted()) {
      // The one in the config file may not exist yet.
      analysis.baseline = "";
    }
  }

  void write(Results results, PrintWriter err) throws BadInputException {
    for (Target target : targets.values()) {
      Set<Path> paths = new HashSet<>(target.sources().stream().map(SourceFile::path).toList());
      target.writer().write(results, source -> paths.contains(source.path()), err);
    }
    for (Path config : configsWithoutBaseline) {
      try {
        nameBaselineIn(config);
      } catch (IOException e) {
        throw new BadInputException(config + ": cannot be written (" + e + ")", e);
      }
      Summary.say("named it in " + config + "; commit both files", err);
    }
  }

  private void add(Path baseline, List<SourceFile> sources) throws BadInputException {
    BaselineWriter writer = new BaselineWriter(baseline);
    targets
        .computeIfAbsent(writer.realFile(), any -> new Target(writer, new HashSet<>()))
        .sources()
        .addAll(sources);
  }

  /** Sources without a config file get one in the working folder. */
  private static Path configOf(SourceFile source, AnalysisOptions analysis)
      throws BadInputException {
    String nearest = analysis.configOf(source.path());
    if (!nearest.isEmpty()) {
      return Path.of(nearest);
    } else if (analysis.config != null) {
      throw new BadInputException("--accept needs a config file; use --write-baseline");
    }
    Path here = Path.of("").toAbsolutePath();
    if (!source.path().toAbsolutePath().normalize().startsWith(here)) {
      throw new BadInputException(
          "--accept: %s has no %s; run from a folder above it"
              .formatted(source.path(), ConfigFile.NAME));
    }
    return here.resolve(ConfigFile.NAME);
  }

  private Path baselineOf(Path config) throws InvalidOptionException {
    Optional<Path> named = Files.exists(config) ? ConfigFile.baselineOf(config) : Optional.empty();
    if (named.isEmpty()) {
      configsWithoutBaseline.add(config);
    }
    return named.orElse(config.resolveSibling(DEFAULT_BASELINE));
  }

  private static void nameBaselineIn(Path config) throws IOException {
    String text = Files.exists(config) ? Files.readString(config) : "";
    String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    String start = text.isEmpty() || text.endsWith("\n") ? text : text + lineEnd;
    AtomicFile.write(config, (start + "baseline = " + DEFAULT_BASELINE + lineEnd).getBytes(UTF_8));
  }
}
