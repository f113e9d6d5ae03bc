package dev.fencelint.tests;

import static dev.fencelint.tests.hosts.Sarif.first;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Sarif;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What GitHub's "SARIF support for code scanning" asks beyond the standard. */
final class CodeScanningTest {
  private static final int LONGEST_DESCRIPTION = 1024;

  @TempDir Path folder;

  @Test
  void sarifHasWhatCodeScanningNeedsToShowAllOfAFinding() throws Exception {
    Samples.write(folder.resolve("Gauge.java"), Samples.LATE_FENCE);
    Cli run =
        Cli.run("check", "--format", "sarif", folder, Repository.ROOT.resolve("examples/bugs"));
    assertThat(run.out()).contains("(assumed");

    for (JsonObject result : Sarif.all(run.sarifRun(), "results")) {
      assertThat(result.getAsJsonObject("partialFingerprints").has("primaryLocationLineHash"))
          .isTrue();
      assertThat(Sarif.all(result, "relatedLocations"))
          .allMatch(
              related -> Sarif.text(result, "message").contains("](" + related.get("id") + "): "));
      assertThat(Sarif.all(first(result, "codeFlows"), "threadFlows"))
          .flatMap(thread -> Sarif.all(thread, "locations"))
          .allMatch(step -> step.getAsJsonObject("location").has("physicalLocation"));
    }
  }

  @Test
  void everyRegionHasBothEndsEvenInAFileThatIsNotChecked() throws Exception {
    Path reader = Samples.write(folder.resolve("app/p/Reader.java"), Samples.READER);
    Samples.write(folder.resolve("lib/p/Box.java"), Samples.box("get"));

    Cli run = Cli.run("check", "--format=sarif", "--sourcepath", folder.resolve("lib"), reader);

    assertThat(run.out()).contains("lib/p/Box.java");
    assertThat(below(run.sarifRun(), "region"))
        .isNotEmpty()
        .allSatisfy(
            region ->
                assertThat(region.keySet())
                    .containsExactly("startLine", "startColumn", "endLine", "endColumn"));
  }

  @Test
  void everyRuleHasDescriptionsThatFit() throws Exception {
    Cli run = Cli.run("check", "--format=sarif", Samples.write(folder.resolve("A.java"), ""));

    for (String name : new String[] {"shortDescription", "fullDescription"}) {
      assertThat(below(run.sarifRun(), name).map(it -> it.get("text").getAsString()))
          .isNotEmpty()
          .allSatisfy(text -> assertThat(text).hasSizeBetween(1, LONGEST_DESCRIPTION));
    }
  }

  @Test
  void aRunHasACategoryOnlyIfGivenOne() throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), "class A {}");

    Cli run = Cli.run("check", "--format=sarif", "--category=app/test", file);

    assertThat(below(run.sarifRun(), "automationDetails").map(it -> it.get("id").getAsString()))
        .containsExactly("app/test/");
    assertThat(Sarif.schemaViolations(run.out())).isEmpty();
    assertThat(Cli.run("check", "--format=sarif", file).out()).doesNotContain("automationDetails");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sarif", "github"})
  @DisabledOnOs(OS.WINDOWS)
  void aFileIsNamedWithoutTheLinkThatLedToIt(String format) throws Exception {
    Samples.write(folder.resolve("real/A.java"), Samples.doubleLoad("A"));
    Files.createSymbolicLink(folder.resolve("link"), Path.of("real"));

    Process check =
        Cli.process("check", "--format", format, "link").directory(folder.toFile()).start();

    assertThat(new String(check.getInputStream().readAllBytes(), UTF_8))
        .containsPattern("(\"uri\": \"|file=)real/A.java")
        .doesNotContainPattern("(\"uri\": \"|file=)link");
  }

  /** The objects that a property of this name holds, at any depth. */
  private static Stream<JsonObject> below(JsonElement json, String name) {
    if (json.isJsonArray()) {
      return json.getAsJsonArray().asList().stream().flatMap(item -> below(item, name));
    } else if (!json.isJsonObject()) {
      return Stream.empty();
    }
    return json.getAsJsonObject().entrySet().stream()
        .flatMap(
            entry ->
                entry.getKey().equals(name)
                    ? Stream.of(entry.getValue().getAsJsonObject())
                    : below(entry.getValue(), name));
  }
}
