package dev.fencelint.tests;

import static dev.fencelint.tests.hosts.Sarif.all;
import static dev.fencelint.tests.hosts.Sarif.first;
import static dev.fencelint.tests.hosts.Sarif.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.fencelint.rules.Rules;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.ErrorProneFlag;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Sarif;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fixes and executions as Error Prone and SARIF carry them. */
final class FixHostsTest {
  private static final Path FIXES = Repository.ROOT.resolve("test-data/fixes");

  @TempDir Path folder;

  // In the second, several fixes bring the same import, and pairs of findings share their edits.
  @ParameterizedTest
  @ValueSource(strings = {"Fences.java", "Declarations.java"})
  void errorPronePatchesAsFixDoes(String name) throws Exception {
    assertThat(patched(name)).hasSameTextualContentAs(FIXES.resolve(name + ".fixed"));
  }

  @Test
  void errorProneNeverMakesHalfOfAFix() throws Exception {
    Path file = patched("Overlapping.java");

    assertThat(file).content().contains("acquireFence", "setRelease");
    Javac.assertCompiles(Job.of(file), folder);
  }

  @Test
  void aSarifFixGivesTheTextThatFixDoes() throws Exception {
    String text =
        "/* \uD835\uDCB3 */ "
            + Samples.doubleLoad("A")
                .replace("{\n    if", "{ /* \uD835\uDCB3 */ if")
                .replace("\n", "\r\n");
    Path file = Samples.write(folder.resolve("A.java"), "\uFEFF" + text);
    JsonObject run = Cli.run("check", "--format=sarif", file).sarifRun();
    JsonObject change = first(first(first(run, "results"), "fixes"), "artifactChanges");

    StringBuilder patched = new StringBuilder(text);
    List<JsonObject> replacements = new ArrayList<>(all(change, "replacements"));
    Collections.reverse(replacements);
    for (JsonObject replacement : replacements) {
      JsonObject region = replacement.getAsJsonObject("deletedRegion");
      patched.replace(
          offset(text, region, "start"),
          offset(text, region, "end"),
          text(replacement, "insertedContent"));
    }

    Cli.run("check", "--fix", file);
    assertThat(run.get("columnKind").getAsString()).isEqualTo("utf16CodeUnits");
    assertThat("\uFEFF" + patched).contains("currentText").isEqualTo(Files.readString(file));
  }

  @Test
  void sarifHasOneThreadFlowAThread() throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A"));
    JsonObject run = Cli.run("check", "--format=sarif", file).sarifRun();

    List<JsonObject> threads = all(first(first(run, "results"), "codeFlows"), "threadFlows");

    assertThat(threads).extracting(it -> text(it, "message")).containsExactly("A.set", "A.length");
    assertThat(all(threads.get(1), "locations"))
        .extracting(it -> step(it.getAsJsonObject("location")))
        .containsExactly(
            "4 b: r0=text.get() reads 1 from a", "5 c: r1=text.get() reads the initial 0");
  }

  @Test
  void sarifWithFixesAndAssumedStepsMeetsTheSchema() throws Exception {
    Path unread = Samples.write(folder.resolve("Gauge.java"), Samples.LATE_FENCE);
    String log = Cli.run("check", "--pedantic", "--format=sarif", FIXES, unread).out();

    assertThat(log).contains("\"fixes\"", "\"codeFlows\"", "(assumed");
    assertThat(Sarif.schemaViolations(log)).isEmpty();
  }

  private Path patched(String name) throws IOException {
    Job job = Job.of(Files.copy(FIXES.resolve(name), folder.resolve(name)));
    String rules = String.join(",", Rules.all().stream().map(rule -> rule.info().name()).toList());
    String flag =
        ErrorProneFlag.onlyFencelint(
            List.of("-XepPatchChecks:" + rules, "-XepPatchLocation:IN_PLACE"));
    List<String> arguments = new ArrayList<>(Host.ERROR_PRONE.javacArguments(job));
    arguments.replaceAll(argument -> argument.startsWith("-Xplugin") ? flag : argument);
    assertThat(Javac.compile(job, arguments, folder).succeeded()).isTrue();
    return job.files().get(0);
  }

  private static String step(JsonObject location) {
    JsonObject region = location.getAsJsonObject("physicalLocation").getAsJsonObject("region");
    return region.get("startLine") + " " + text(location, "message");
  }

  private static int offset(String text, JsonObject region, String end) {
    int lineStart =
        text.lines()
            .limit(region.get(end + "Line").getAsInt() - 1L)
            .mapToInt(line -> line.length() + 2)
            .sum();
    return lineStart + region.get(end + "Column").getAsInt() - 1;
  }
}
