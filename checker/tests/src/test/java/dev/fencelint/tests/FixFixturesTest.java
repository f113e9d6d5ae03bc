package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code --fix} makes of {@code test-data/fixes}, and of the rules' fixtures. */
final class FixFixturesTest {
  @TempDir Path folder;

  static Stream<Named<UnaryOperator<String>>> layouts() {
    return Stream.of(
        Named.of("LF and spaces", text -> text),
        Named.of(
            "CRLF, tabs and a BOM",
            text -> "\uFEFF" + text.replace("\n", "\r\n").replace("  ", "\t")),
        Named.of("CR, and none at the end", text -> text.strip().replace("\n", "\r")),
        Named.of("astral characters first", text -> "/* \uD835\uDCB3 \u00E9 */ " + text));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void eachFileBecomesItsFixedTwin(UnaryOperator<String> layout) throws Exception {
    List<Path> sources = Repository.javaFiles("test-data/fixes");
    copy(sources, layout);

    Cli run = Cli.run("check", "--pedantic", "--fix", folder);

    assertThat(run.exitCode()).as(run.err()).isEqualTo(1);
    for (Path source : sources) {
      Path twin = Path.of(source + ".fixed");
      String expected = layout.apply(Files.readString(Files.exists(twin) ? twin : source));
      assertThat(Files.readString(copyOf(source))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "AdviceOnly.java",
        "LaterLoads.java.fixed",
        "Names.java.fixed",
        "Resets.java.fixed",
        "Spins.java.fixed"
      })
  void codeWithNoSafeEditIsStillReported(String name) throws Exception {
    Path file =
        Files.copy(
            Repository.ROOT.resolve("test-data/fixes").resolve(name),
            folder.resolve(name.replace(".fixed", "")));
    List<String> lines = Files.readAllLines(file);

    Outcome outcome = Cli.check(Job.of(file));

    assertThat(outcome.findings())
        .extracting(finding -> lines.get(finding.line() - 1))
        .containsExactlyElementsOf(lines.stream().filter(it -> it.endsWith("// advice")).toList());
  }

  @Test
  void fixedFixturesCompileAndASecondRunChangesNothing(@TempDir Path classes) throws Exception {
    List<Path> sources = new ArrayList<>(Repository.javaFiles("test-data/fixes"));
    sources.addAll(Repository.fixtures());
    Job job = Job.of(copy(sources, text -> text));
    String classPath = "--classpath=" + job.joinedClassPath();

    Cli first = Cli.run("check", "--pedantic", classPath, "--fix", folder);
    Cli second = Cli.run("check", "--pedantic", classPath, "--diff", folder);

    assertThat(first.exitCode()).as(first.err()).isEqualTo(1);
    assertThat(first.err()).doesNotContain("made 0 fixes");
    Javac.assertCompiles(job, classes);
    assertThat(second.out()).isEmpty();
    assertThat(second.err()).contains("would make 0 fixes");
  }

  @Test
  void everyCoreCaseAndMostOtherFindingsAreCleared() throws Exception {
    Job job = Job.of(copy(Repository.javaFiles("test-data/cases/bug"), text -> text));
    List<String> core =
        Files.readAllLines(Repository.ROOT.resolve("test-data/cases/index.tsv")).stream()
            .map(row -> List.of(row.split("\t")))
            .filter(row -> row.get(1).equals("core"))
            .map(row -> row.get(0))
            // Its two loads are in two lambdas, which can share no local.
            .filter(name -> !name.equals("double_load_in_stream"))
            .toList();
    int found = Cli.check(job).findings().size();

    assertThat(Cli.check(job.withOptions("fix")).findings())
        .hasSizeLessThan(found / 5)
        .extracting(finding -> finding.file().getParent().getFileName().toString())
        .doesNotContainAnyElementsOf(core);
  }

  private List<Path> copy(List<Path> sources, UnaryOperator<String> layout) throws IOException {
    List<Path> copies = new ArrayList<>();
    for (Path source : sources) {
      copies.add(Samples.write(copyOf(source), layout.apply(Files.readString(source))));
    }
    return copies;
  }

  private Path copyOf(Path source) {
    return folder.resolve(Repository.ROOT.relativize(source));
  }
}
