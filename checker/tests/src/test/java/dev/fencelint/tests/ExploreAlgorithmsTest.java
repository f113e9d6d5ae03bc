package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.benchmark.Algorithm;
import dev.fencelint.explorer.Budget;
import dev.fencelint.explorer.Exploration;
import dev.fencelint.explorer.Explorer;
import dev.fencelint.explorer.TestMethod;
import dev.fencelint.explorer.report.Failure;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The explorer finds each weakening of the classic algorithms, and judges what --fix makes of it.
 */
final class ExploreAlgorithmsTest {
  private static final Path ALGORITHMS = Repository.ROOT.resolve("test-data/algorithms");

  /** Enough for the hardest weakening. */
  private static final int RUNS = 1_000 * Integer.getInteger("effort", 1);

  @TempDir Path folder;

  @Test
  void eachAlgorithmPassesAndEachWeakeningFailsByReordering() throws IOException {
    List<Algorithm> all = Algorithm.all(ALGORITHMS);
    for (Algorithm algorithm : all) {
      algorithm.write(folder);
    }
    explore(all)
        .forEach(
            (algorithm, result) -> {
              if (algorithm.line() == 0) {
                assertThat(result.failure().map(Failure::text)).as(algorithm.name()).isEmpty();
              } else {
                assertThat(result.failure()).as(algorithm.name()).isPresent();
                Failure failure = result.failure().get();
                assertThat(failure.needsReordering()).as(failure.text()).isTrue();
                assertThat(failure.remedies()).as(failure.text()).isNotEmpty();
                assertThat(failure.drawing()).as(failure.text()).isPresent();
              }
            });
  }

  @Test
  void whatAFixLeavesWithoutFindingsPasses() throws Exception {
    Map<Algorithm, List<Path>> files = new LinkedHashMap<>();
    for (Algorithm weakened : Algorithm.weakenings(ALGORITHMS)) {
      files.put(weakened, weakened.write(folder));
    }
    Set<String> found = packagesWithFindings();
    Cli.run("check", "--fix", folder);
    Set<String> left = packagesWithFindings();
    List<Algorithm> mended =
        files.keySet().stream()
            .filter(each -> found.contains(each.name()) && !left.contains(each.name()))
            .toList();

    assertThat(mended).hasSizeGreaterThan(20);
    List<String> failures = new ArrayList<>();
    explore(mended)
        .forEach(
            (each, result) ->
                result.failure().ifPresent(run -> failures.add(each.name() + ": " + run.text())));
    assertThat(failures).isEmpty();
  }

  private Set<String> packagesWithFindings() throws InterruptedException {
    return Cli.check(Job.of(List.of(folder))).findings().stream()
        .map(finding -> finding.file().getParent().getFileName().toString())
        .collect(Collectors.toSet());
  }

  private Map<Algorithm, Exploration> explore(List<Algorithm> algorithms) throws IOException {
    Algorithm.compile(folder);
    Map<Algorithm, Exploration> results = new LinkedHashMap<>();
    try (URLClassLoader classes = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      Explorer explorer = new Explorer(classes);
      Budget budget = new Budget(RUNS, Duration.ofDays(1), 1);
      for (Algorithm each : algorithms) {
        results.put(
            each,
            explorer.explore(TestMethod.parse(each.client()), budget, Explorer.Progress.SILENT));
      }
    }
    return results;
  }
}
