package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.patch.PatchFailedException;
import com.github.difflib.unifieddiff.UnifiedDiffFile;
import com.github.difflib.unifieddiff.UnifiedDiffReader;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The sample collector has no finding, and each way to undo one of its fixes has exactly one. */
final class GcRevertTest {
  private static final String SOURCES = "sample-gc/src/main/java";
  private static final Pattern FINDING = Pattern.compile("(?m)^(\\w+\\.java):(\\d+) (.*)");

  @TempDir Path folder;

  // The collector's own build runs the plugin, and the reverts show that no host finds more.
  @Test
  void theCollectorPassesWithFindingsAsErrors() throws Exception {
    Job job = job(Repository.javaFiles(SOURCES)).withOptions("severity=error");
    assertThat(Host.CLI.run(job, folder)).isEqualTo(Outcome.CLEAN);
  }

  @Test
  void theCollectorSuppressesNothing() throws IOException {
    assertThat(Repository.javaFiles(SOURCES))
        .allSatisfy(file -> assertThat(file).content().doesNotContain("SuppressWarnings"));
  }

  static List<Named<Path>> reverts() throws IOException {
    try (Stream<Path> patches = Files.list(Repository.ROOT.resolve("test-data/gc-reverts"))) {
      return patches.sorted().map(each -> Named.of(each.getFileName().toString(), each)).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("reverts")
  void theRevertIsFoundOnItsLine(Path patch) throws Exception {
    List<Path> files = patchedCopy(patch);
    Expectation revert = expectation(patch);
    List<Expectation> expected = List.of(revert);
    Job whole = job(files).withOptions("pedantic=" + revert.pedantic());
    // Every host on every revert would take minutes, so they take turns.
    List<Host> hosts = List.of(Host.values());
    int turn = reverts().stream().map(Named::getPayload).toList().indexOf(patch);
    Host host = hosts.get(turn % hosts.size());

    Outcome outcome = host.run(whole, folder);
    assertThat(outcome.errors()).as("%s", host).isEmpty();
    assertThat(outcome.skipped()).as("%s", host).isEmpty();
    assertThat(Expectation.mismatches(expected, outcome.findings())).as("%s", host).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "double-load, copy, an opaque load",
    "forwarded-without-acquire, copy, (called from Evacuator.java:46): an acquire load",
    "lost-race-without-acquire, copy, an acquire read by the failed CAS",
    "release-cas-for-fence, heal, (called from LoadBarrier.java:65): a release update"
  })
  void theExplorerShowsEachOrderingBug(String revert, String race, String remedy) throws Exception {
    patchedCopy(Repository.ROOT.resolve("test-data/gc-reverts/" + revert + ".patch"));
    Cli result = explore(race, compileRaces(folder));
    assertThat(result.exitCode()).as(result.err()).isEqualTo(1);
    assertThat(result.out()).contains(remedy);
  }

  @Test
  void theCollectorPassesTheExplorerButWhereItReliesOnCumulativity() throws Exception {
    Path classes = compileRaces(Repository.ROOT);
    assertThat(explore("copy", classes).out()).contains("no failure in 3,000 runs");
    assertThat(explore("heal", classes).out()).contains("no failure in 3,000 runs");
    assertThat(explore("remap", classes).out()).contains("an unfinished copy", "a release update");
  }

  private Path compileRaces(Path root) throws IOException {
    Path races = Repository.ROOT.resolve("sample-gc/stress/src/main/java/dev/fencelint/gc");
    List<Path> files = new ArrayList<>(Repository.javaFiles(root.resolve(SOURCES).toString()));
    files.addAll(List.of(races.resolve("Races.java"), races.resolve("TinyHeap.java")));
    Path classes = Files.createDirectory(folder.resolve("races"));
    Javac.assertCompiles(job(files), classes);
    return classes;
  }

  private static Cli explore(String race, Path classes) throws InterruptedException {
    return Cli.run("explore", "--runs=3000", "-cp", classes, "dev.fencelint.gc.Races#" + race);
  }

  /** It stands above the diff, since a comment in the source would make two patches collide. */
  private Expectation expectation(Path patch) throws IOException {
    Matcher header = FINDING.matcher(Files.readString(patch));
    assertThat(header.find()).as("%s names its finding", patch).isTrue();
    Path file = folder.resolve(SOURCES).resolve("dev/fencelint/gc").resolve(header.group(1));
    return Expectation.parse(file, Integer.parseInt(header.group(2)), header.group(3));
  }

  private static Job job(List<Path> files) {
    return Job.of(files).withLibrary(Job.jarOf(NullMarked.class));
  }

  private List<Path> patchedCopy(Path patch) throws IOException, PatchFailedException {
    List<Path> copies = new ArrayList<>();
    for (Path file : Repository.javaFiles(SOURCES)) {
      Path copy = folder.resolve(Repository.ROOT.relativize(file));
      copies.add(Samples.write(copy, Files.readString(file)));
    }
    try (InputStream diff = Files.newInputStream(patch)) {
      for (UnifiedDiffFile change : UnifiedDiffReader.parseUnifiedDiff(diff).getFiles()) {
        Path file = folder.resolve(change.getToFile());
        Files.write(file, change.getPatch().applyTo(Files.readAllLines(file)));
      }
    }
    return copies;
  }
}
