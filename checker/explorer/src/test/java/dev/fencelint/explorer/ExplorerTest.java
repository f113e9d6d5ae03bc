package dev.fencelint.explorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fencelint.explorer.Fixtures.Case;
import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.report.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Correct programs pass, wrong ones get a telling report, and the rest are refused by name. */
final class ExplorerTest {
  private static final int RUNS_TO_FAIL = 20_000;
  private static final long INSTRUCTIONS_TO_PASS = 1_000_000;

  static List<Named<Case>> correct() throws IOException {
    List<Named<Case>> cases =
        Fixtures.casesIn("passes/Threads", "passes/Concurrent", "libraries/Libraries");
    if (Fixtures.hasNewerSyntax()) {
      cases.addAll(Fixtures.casesIn("newer/Modern"));
    }
    return cases;
  }

  static List<Named<Case>> bugs() throws IOException {
    return Fixtures.casesIn("fails/Bugs");
  }

  static List<Named<Case>> refused() throws IOException {
    return Fixtures.casesIn("refused/Refused");
  }

  static List<Path> programs() throws IOException {
    try (Stream<Path> folders = Files.list(Fixtures.DATA.resolve("explore/programs"))) {
      return folders.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("correct")
  void aCorrectProgramPasses(Case program) throws IOException {
    Fixtures fixtures = Fixtures.shared();
    long length = fixtures.sampler(program.test()).ordinary().steps();
    int runs = (int) Math.min(200, 10 + INSTRUCTIONS_TO_PASS / length) * Fixtures.EFFORT;
    assertThat(fixtures.explore(program.test(), runs).failure().map(Failure::text)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void aBugIsReported(Case bug) throws IOException {
    Failure failure = Fixtures.shared().explore(bug.test(), RUNS_TO_FAIL).failure().orElseThrow();
    assertThat(failure.text()).doesNotContain("\033");
    assertThat(failure.text().replaceAll("\\s+", " ")).contains(bug.expected());
  }

  @ParameterizedTest
  @MethodSource("refused")
  void whatCannotRunIsNamedWithTheUsersLine(Case program) throws IOException {
    Fixtures fixtures = Fixtures.shared();
    assertThatThrownBy(() -> fixtures.explore(program.test(), 2))
        .isInstanceOf(CannotRun.class)
        .hasMessageMatching("Refused.java:\\d+: .*")
        .hasMessageContainingAll(program.expected().toArray(String[]::new));
    assertThat(Path.of("made-by-a-test")).doesNotExist();
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aWholeProgramIsJudgedAsItsFirstLineSays(Path folder) throws IOException {
    boolean fails = Files.readString(folder.resolve("Client.java")).startsWith("// explore: fails");
    TestMethod test = TestMethod.parse(folder.getFileName() + ".Client");
    Exploration result =
        Fixtures.shared().explore(test, fails ? RUNS_TO_FAIL : 400 * Fixtures.EFFORT);
    assertThat(result.failure().isPresent()).isEqualTo(fails);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bugs#parkWithoutAFence", "submission_publisher.Client"})
  void theSeedReplaysTheReportInAFreshExplorer(String name) throws IOException {
    Fixtures fixtures = Fixtures.shared();
    TestMethod test = TestMethod.parse(name);
    Failure first =
        fixtures
            .explorer
            .explore(test, Fixtures.budget(RUNS_TO_FAIL, 500), Explorer.Progress.SILENT)
            .failure()
            .orElseThrow();
    Exploration replay =
        new Explorer(fixtures.loader)
            .explore(test, Fixtures.budget(2, first.seed()), Explorer.Progress.SILENT);
    assertThat(replay.failure().map(Failure::text)).contains(first.text());
  }

  @Test
  void aFailureIsShrunkToOneStaleLoad() throws IOException {
    for (long seed = 0; seed < 5_000; seed += 1_000) {
      Failure failure =
          Fixtures.shared()
              .explorer
              .explore(
                  TestMethod.parse("Bugs#racyPublication"),
                  Fixtures.budget(RUNS_TO_FAIL, seed),
                  Explorer.Progress.SILENT)
              .failure()
              .orElseThrow();
      assertThat(failure.steps())
          .hasSize(4)
          .filteredOn(step -> !step.remark().isEmpty())
          .hasSize(1);
    }
  }

  @Test
  void aSwitchInTheUsersCodeIsNotDrownedByAThreadPool() throws IOException {
    int runs = 0;
    for (long seed = 0; seed < 50_000; seed += 10_000) {
      Budget budget = Fixtures.budget(RUNS_TO_FAIL, seed);
      TestMethod test = TestMethod.parse("Bugs#racyMapFromAPool");
      runs += Fixtures.shared().explorer.explore(test, budget, Explorer.Progress.SILENT).runs();
    }
    assertThat(runs).isLessThan(1_500);
  }

  @Test
  void theReportOfALongRunShowsThePreemption() throws IOException {
    TestMethod test = TestMethod.parse("Bugs#lostUpdateInALongRun");
    List<Integer> written =
        Fixtures.shared().explore(test, RUNS_TO_FAIL).failure().orElseThrow().steps().stream()
            .filter(step -> step.deed().startsWith("writes"))
            .map(step -> Integer.valueOf(step.deed().replaceAll("\\D", "")))
            .toList();
    assertThat(written)
        .as("the count goes back")
        .isNotEqualTo(written.stream().sorted().distinct().toList());
  }

  @ParameterizedTest
  @CsvSource({"concurrentSkipListMap, ConcurrentSkipListMap.java:", "adders, Striped64.java:"})
  void theJdkReliesOnMoreThanItAsksFor(String method, String place) throws IOException {
    Explorer strict = new Explorer(Fixtures.shared().loader, true);
    TestMethod test = TestMethod.parse("Concurrent#" + method);
    Exploration result =
        strict.explore(test, Fixtures.budget(RUNS_TO_FAIL, 1), Explorer.Progress.SILENT);
    assertThat(result.failure().orElseThrow().text()).contains(place);
  }
}
