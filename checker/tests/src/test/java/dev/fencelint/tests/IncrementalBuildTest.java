package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Having less in view may remove findings, and never adds one. */
final class IncrementalBuildTest {
  @TempDir Path classes;
  @TempDir Path scratch;

  /** The nth run takes the nth file of each program, and leaves the others as class files. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileCompiledAloneHasNoNewFinding(boolean pedantic) throws Exception {
    List<Path> files =
        Repository.javaFiles(
            "test-data/cases",
            "test-data/rules",
            "test-data/algorithms",
            "sample-gc/src/main/java/dev/fencelint/gc");
    List<List<Path>> programs =
        files.stream()
            .collect(Collectors.groupingBy(Path::getParent, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(program -> program.size() > 1)
            .toList();
    Job whole = job(programs.stream().flatMap(List::stream).toList(), pedantic);
    Javac.assertCompiles(whole, classes);
    List<String> all = places(Host.PLUGIN.run(whole, scratch));
    List<String> alone = new ArrayList<>();

    for (int turn = 0; turn < programs.stream().mapToInt(List::size).max().orElseThrow(); turn++) {
      long skipped = turn;
      List<Path> chosen =
          programs.stream().flatMap(program -> program.stream().skip(skipped).limit(1)).toList();
      alone.addAll(places(Host.PLUGIN.run(job(chosen, pedantic).withLibrary(classes), scratch)));
    }

    assertThat(alone).isNotEmpty().isSubsetOf(all);
  }

  private static Job job(List<Path> files, boolean pedantic) {
    return Job.of(files)
        .withLibrary(Job.jarOf(NullMarked.class))
        .withOptions("pedantic=" + pedantic);
  }

  private static List<String> places(Outcome outcome) {
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.skipped()).isEmpty();
    return outcome.findings().stream()
        .map(finding -> finding.file() + ":" + finding.line() + " " + finding.rule())
        .toList();
  }
}
