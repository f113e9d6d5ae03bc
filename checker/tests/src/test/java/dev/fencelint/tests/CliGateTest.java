package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Keeping a baseline from the command line. */
final class CliGateTest {
  @TempDir Path folder;
  private Path baseline;

  @BeforeEach
  void acceptTwoFindings() throws Exception {
    baseline = folder.resolve("accepted.txt");
    write("fencelint.conf", "baseline = accepted.txt");
    write("src/A.java", Samples.doubleLoad("A"));
    write("src/B.java", Samples.doubleLoad("B"));
    assertThat(rewrite(folder).exitCode()).isZero();
  }

  @Test
  void theBaselineNamesEachFindingWithoutItsLine() {
    assertThat(baseline)
        .hasContent(
            """
            fencelint baseline 2
            src/A.java | A.length() | DoubleRelaxedLoad | text.getPlain()
            src/B.java | B.length() | DoubleRelaxedLoad | text.getPlain()
            """);
  }

  @Test
  void onlyANewFindingFails() throws Exception {
    assertThat(Cli.run("check", folder.resolve("src")).exitCode()).isZero();

    write("src/C.java", Samples.doubleLoad("C"));
    Cli run = Cli.run("check", folder.resolve("src"));
    assertThat(run.out()).contains("C.java:5").doesNotContain("A.java");
    assertThat(run.err()).contains("1 finding (2 more in the baseline)");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void entriesOfAFixedBugAndADeletedFileAreStale() throws Exception {
    write("src/A.java", "class A {}");
    Files.delete(folder.resolve("src/B.java"));

    Cli run = Cli.run("check", folder);
    assertThat(run.err())
        .contains("stale baseline entry: src/A.java", "stale baseline entry: src/B.java");
    assertThat(run.exitCode()).isZero();

    rewrite(folder);
    assertThat(baseline).hasContent("fencelint baseline 2");
  }

  @Test
  void aRunOnPartOfTheProjectLeavesTheRestAlone() throws Exception {
    String before = Files.readString(baseline);
    Path part = folder.resolve("src/A.java");
    assertThat(Cli.run("check", part).err()).doesNotContain("stale");
    rewrite(part);
    Cli.run("check", "--severity=off", "--write-baseline", baseline, folder);
    assertThat(baseline).hasContent(before);
  }

  @Test
  void anIncompleteRunWritesNothing() throws Exception {
    String before = Files.readString(baseline);
    write("src/A.java", "class A {");
    assertThat(rewrite(folder).exitCode()).isEqualTo(2);
    assertThat(baseline).hasContent(before);
  }

  @Test
  void aFileThatIsNoBaselineIsNotOverwritten() throws Exception {
    Path source = folder.resolve("src/A.java");
    Cli run = Cli.run("check", "--write-baseline", source, folder);
    assertThat(run.err()).contains("not a baseline", "not overwritten");
    assertThat(source).hasContent(Samples.doubleLoad("A"));
  }

  // If the old file is never written to, no interruption can leave it half written.
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theOldFileIsReplacedWholeAndItsModeKept() throws Exception {
    String before = Files.readString(baseline);
    Files.setPosixFilePermissions(baseline, PosixFilePermissions.fromString("rw-r-----"));
    Path oldFile = Files.createLink(folder.resolve("old"), baseline);
    write("src/C.java", Samples.doubleLoad("C"));

    rewrite(folder);

    assertThat(oldFile).hasContent(before);
    assertThat(baseline).content().contains("C.length");
    assertThat(Files.getPosixFilePermissions(baseline))
        .isEqualTo(Files.getPosixFilePermissions(oldFile));
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
  }

  @Test
  void aSuppressionThatSilencesNothingIsNoted() throws Exception {
    String suppress = "@SuppressWarnings({\"DoubleRelaxedLoad\", \"TornAccess\", \"unused\"}) ";
    write(
        "src/C.java",
        Samples.doubleLoad("C")
            .replace("int length", suppress + "int length")
            .replace("void set", suppress + "void set"));
    Cli run = Cli.run("check", folder);
    assertThat(run.err().lines())
        .filteredOn(line -> line.contains("unused suppression"))
        .singleElement()
        .asString()
        .contains("C.java:9: ", "DoubleRelaxedLoad");
    assertThat(run.exitCode()).isZero();
  }

  private Cli rewrite(Path sources) throws InterruptedException {
    return Cli.run("check", "--write-baseline", baseline, sources);
  }

  private void write(String name, String text) throws IOException {
    Samples.write(folder.resolve(name), text);
  }
}
