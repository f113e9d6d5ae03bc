package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs all of {@code test-data/rules} and {@code test-data/cases} as one compilation a host.
 *
 * <p>{@code -Dfixtures=TEXT} keeps only the folders whose path contains the text.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class FixtureTest {
  private final List<Expectation> expected = new ArrayList<>();
  private List<Path> files;
  private Outcome reference;

  @BeforeAll
  void runThePlugin(@TempDir Path scratch) throws Exception {
    String filter = System.getProperty("fixtures", "");
    files =
        Repository.fixtures().stream()
            .filter(
                file -> Repository.ROOT.relativize(file.getParent()).toString().contains(filter))
            .toList();
    assertThat(files).as("fixtures").isNotEmpty();
    for (Path file : files) {
      expected.addAll(Expectation.in(file));
    }
    reference = Host.PLUGIN.run(pedantic(files), scratch);
  }

  @ParameterizedTest
  @EnumSource
  void defaultFindingsAreThoseExpected(Host host, @TempDir Path scratch) throws Exception {
    assertMeets(
        host.run(Job.of(files), scratch), expected.stream().filter(e -> !e.pedantic()).toList());
  }

  @ParameterizedTest
  @EnumSource
  void pedanticFindingsAreThoseExpectedAndWordedAlike(Host host, @TempDir Path scratch)
      throws Exception {
    Outcome outcome = host == Host.PLUGIN ? reference : host.run(pedantic(files), scratch);
    assertMeets(outcome, expected);
    assertThat(outcome.findings()).containsExactlyElementsOf(reference.findings());
  }

  @Test
  void fileOrderDoesNotMatter(@TempDir Path scratch) throws Exception {
    List<Path> reversed = new ArrayList<>(files);
    Collections.reverse(reversed);
    assertLikeReference(Host.PLUGIN.run(pedantic(reversed), scratch));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--explain", "--pedantic"})
  void theCommandLinePrintsTheSameOnAnyNumberOfThreads(String option) throws Exception {
    List<Object> shuffled = new ArrayList<>(files);
    Collections.shuffle(shuffled, new Random(1));
    assertThat(checkOnThreads(3, option, shuffled)).isEqualTo(checkOnThreads(1, option, files));
  }

  private static List<String> checkOnThreads(int count, String option, List<?> paths)
      throws Exception {
    Stream<String> options = Stream.of("check", option, "--threads=" + count);
    Cli run = Cli.run(Stream.concat(options, paths.stream()).toArray());
    // Lines of progress depend on the clock.
    return (run.out() + run.err())
        .lines()
        .filter(l -> !l.startsWith("fencelint: checked"))
        .toList();
  }

  // The reference runs under the third policy, javac's default.
  @ParameterizedTest
  @ValueSource(strings = {"simple", "byfile"})
  void compilePolicyDoesNotMatter(String policy, @TempDir Path scratch) throws Exception {
    Job job = pedantic(files).withCompilerOptions("-XDcompilePolicy=" + policy);
    assertLikeReference(Host.PLUGIN.run(job, scratch));
  }

  @Test
  void thePluginLeavesClassFilesUnchanged(@TempDir Path without, @TempDir Path with)
      throws Exception {
    Job job = pedantic(files).withCompilerOptions("-g");
    Javac.assertCompiles(job, without);
    Javac.compile(job, Host.PLUGIN.javacArguments(job), with);

    List<Path> names = filesUnder(without);
    assertThat(names).isNotEmpty().isEqualTo(filesUnder(with));
    assertThat(names)
        .allSatisfy(
            name -> assertThat(with.resolve(name)).hasSameBinaryContentAs(without.resolve(name)));
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      return tree.filter(Files::isRegularFile).map(folder::relativize).sorted().toList();
    }
  }

  private static Job pedantic(List<Path> files) {
    return Job.of(files).withOptions("pedantic");
  }

  private void assertLikeReference(Outcome outcome) {
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.skipped()).isEmpty();
    assertThat(outcome.findings()).containsExactlyElementsOf(reference.findings());
  }

  private static void assertMeets(Outcome outcome, List<Expectation> expected) {
    List<String> problems = new ArrayList<>(outcome.errors());
    problems.addAll(outcome.skipped());
    problems.addAll(Expectation.mismatches(expected, outcome.findings()));
    assertThat(problems).withFailMessage("%n%s", String.join("\n", problems)).isEmpty();
  }
}
