package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import dev.fencelint.tests.rewrite.Rewrite;
import dev.fencelint.tests.rewrite.Rewriter;
import dev.fencelint.tests.rewrite.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A rewrite that keeps a fixture's meaning keeps the rule and the line of each finding. {@code
 * -Dseed=N} picks other places to rewrite.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class RewrittenFixtureTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final Path DATA = Repository.ROOT.resolve("test-data");

  /** A finding, in terms of the original fixture. */
  private record Place(Path file, int line, String rule) {
    @Override
    public String toString() {
      return DATA.relativize(file) + ":" + line + ": " + rule;
    }
  }

  private final List<Place> expected = new ArrayList<>();
  private Rewriter rewriter;

  @BeforeAll
  void readTheFixtures() throws IOException {
    List<Path> files = Repository.fixtures();
    for (Path file : files) {
      Expectation.in(file).forEach(each -> expected.add(new Place(file, each.line(), each.rule())));
    }
    rewriter = new Rewriter(files);
  }

  @AfterAll
  void close() throws IOException {
    rewriter.close();
  }

  @ParameterizedTest
  @EnumSource
  void findingsStayTheSame(Rewrite rewrite, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws Exception {
    Map<Path, Text> copies = new LinkedHashMap<>();
    int changed = 0;
    for (Map.Entry<Path, Text> file : rewriter.rewrite(rewrite, SEED).entrySet()) {
      Path copy = folder.resolve(DATA.relativize(file.getKey()));
      String text = file.getValue().toString();
      Files.createDirectories(copy.getParent());
      copies.put(Files.writeString(copy, text), file.getValue());
      changed += text.equals(Files.readString(file.getKey())) ? 0 : 1;
    }
    assertThat(changed).as("files that changed").isGreaterThan(copies.size() / 4);

    Outcome outcome =
        Host.PLUGIN.run(Job.of(List.copyOf(copies.keySet())).withOptions("pedantic"), folder);

    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.skipped()).isEmpty();
    List<Place> lost = new ArrayList<>(expected);
    List<String> differences = new ArrayList<>();
    for (Reported finding : outcome.findings()) {
      Path original = DATA.resolve(folder.relativize(finding.file()));
      int line = copies.get(finding.file()).origin(finding.line());
      Place found = new Place(original, line, finding.rule());
      // One finding for many like faults stands at the first of them, which reordering may change.
      boolean moved =
          finding.message().contains("more places in this file")
              && lost.removeIf(
                  place -> place.file().equals(original) && place.rule().equals(finding.rule()));
      if (!moved && !lost.remove(found)) {
        differences.add(found + " is new: " + finding.message());
      }
    }
    lost.forEach(finding -> differences.add(finding + " is lost"));
    assertThat(differences)
        .withFailMessage("the copies are in %s%n%s", folder, String.join("\n", differences))
        .isEmpty();
  }
}
