package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command line cannot work with gives one clear line and exit code 2. */
final class CliBadInputTest {
  @TempDir Path folder;

  @Test
  void aMissingPath() throws Exception {
    assertRefused(Cli.run("check", folder.resolve("gone")), "gone: no such file or folder");
  }

  @Test
  void aPathWithNoJavaEvenBesideAGoodOne() throws Exception {
    Path good = Samples.write(folder.resolve("src/A.java"), "class A {}");
    Path notes = Samples.write(folder.resolve("docs/notes.txt"), "class A {}");
    assertRefused(Cli.run("check", good, notes.getParent()), "docs: no Java source");
    assertRefused(Cli.run("check", notes), "notes.txt: no Java source");
  }

  @Test
  void aJarThatIsNotOne() throws Exception {
    Path jar = Samples.write(folder.resolve("lib.jar"), "<html>404</html>");
    assertRefused(Cli.run("check", jar), "lib.jar: cannot be read");
  }

  @Test
  void noPathOrNoCommand() throws Exception {
    assertRefused(Cli.run("check"), "PATH");
    assertRefused(Cli.run(), "subcommand");
    assertRefused(Cli.run("chek", folder), "did you mean 'check'?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --fromat=sarif      | did you mean '--format'?
          --format=xml        | --format
          --encoding=UTF-9    | unknown encoding 'UTF-9'
          --classpath=gone    | gone is not a folder or a jar
          --threads=0         | --threads must be from 1 to
          --severity=eror     | did you mean 'error'?
          """)
  void aBadOption(String option, String complaint) throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), "class A {}");
    assertRefused(Cli.run("check", option, file), complaint);
  }

  private static void assertRefused(Cli run, String complaint) {
    assertThat(run.err()).startsWith("fencelint: ").contains(complaint).hasLineCount(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.exitCode()).isEqualTo(2);
  }
}
