package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.benchmark.Algorithm;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules are quiet on classic algorithms, and report them once a needed ordering is gone. */
final class WeakenedAlgorithmsTest {
  /** The list may only shrink. */
  private static final Set<String> MISSED =
      Set.of(
          "mcs_lock_42",
          "bakery_lock_23",
          "bakery_lock_29",
          "triple_buffer_35",
          "triple_buffer_47");

  @TempDir Path folder;

  @Test
  void onlyTheWeakenedOnesHaveFindings() throws Exception {
    Set<String> weakened = new TreeSet<>();
    for (String set : List.of("test-data/algorithms", "test-data/more-algorithms")) {
      for (Algorithm algorithm : Algorithm.all(Repository.ROOT.resolve(set))) {
        algorithm.write(folder);
        if (algorithm.line() > 0 && !MISSED.contains(algorithm.name())) {
          weakened.add(algorithm.name());
        }
      }
    }

    assertThat(
            Cli.check(Job.of(folder)).findings().stream()
                .map(finding -> finding.file().getParent().getFileName().toString())
                .distinct())
        .containsExactlyInAnyOrderElementsOf(weakened);
  }
}
