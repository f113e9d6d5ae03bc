package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.fencelint.tests.hosts.Cli;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command line prints. */
final class CliOutputTest {
  @TempDir Path folder;

  @Test
  void cleanCodeGivesOnlyASummary() throws Exception {
    Cli run = Cli.run("check", Samples.write(folder.resolve("A.java"), "class A {}"));
    assertThat(run.out()).isEmpty();
    assertThat(run.err().lines())
        .containsExactly("fencelint: 1 file, 0 findings, 0 methods skipped");
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void textShowsTheSourceTheOtherAccessAndTheFix() throws Exception {
    Path file =
        Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A").replace("  ", "\t"));
    Cli run = Cli.run("check", file);

    List<String> lines = run.out().lines().toList();
    assertThat(lines.get(0)).startsWith(file + ":5: warning: [DoubleRelaxedLoad] ");
    assertThat(lines.get(1)).isEqualTo("\t\t\treturn text.getPlain().length();");
    assertThat(lines.get(2)).isEqualTo("\t\t\t       ^^^^^^^^^^^^^^^");
    assertThat(lines).anyMatch(line -> line.startsWith("  " + file + ":4: "));
    assertThat(lines).last().asString().startsWith("  fix: ");
    assertThat(run.err()).contains("1 file, 1 finding, 0 methods skipped");
    assertThat(run.exitCode()).isEqualTo(1);
  }

  @Test
  void sarifLocatesAFindingWhateverTheFileIsCalled() throws Exception {
    Path file = Samples.write(folder.resolve("50% #1 'a'/A.java"), Samples.doubleLoad("A"));
    JsonObject place =
        first(first(Cli.run("check", "--format", "sarif", file).sarifRun(), "results"), "locations")
            .getAsJsonObject("physicalLocation");

    String uri = place.getAsJsonObject("artifactLocation").get("uri").getAsString();
    assertThat(Path.of(URI.create(uri))).isEqualTo(file);
    assertThat(place.get("region"))
        .isEqualTo(JsonParser.parseString("{startLine: 5, startColumn: 14, endColumn: 29}"));
  }

  @Test
  void sarifSaysWhenTheRunWasIncomplete() throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), "class A {");
    JsonObject invocation =
        first(Cli.run("check", "--format", "sarif", file).sarifRun(), "invocations");
    assertThat(invocation.get("executionSuccessful").getAsBoolean()).isFalse();
    assertThat(first(invocation, "toolExecutionNotifications").toString())
        .contains("syntax error", "A.java");
  }

  private static JsonObject first(JsonObject parent, String array) {
    return parent.getAsJsonArray(array).get(0).getAsJsonObject();
  }
}
