package dev.fencelint.tests;

import static dev.fencelint.tests.hosts.Sarif.first;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.fencelint.rules.Rules;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Sarif;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        .isEqualTo(
            JsonParser.parseString("{startLine: 5, startColumn: 14, endLine: 5, endColumn: 29}"));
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

  @Test
  void sarifIsValidWithFindingsAndNotes() throws Exception {
    Samples.write(folder.resolve("Broken.java"), "class Broken {");
    Samples.write(folder.resolve("fencelint.conf"), "baseline = old.txt");
    Samples.write(folder.resolve("old.txt"), "fencelint baseline 1\nGone.java | A.b | C | d");
    Samples.write(folder.resolve("é f/A.java"), Samples.doubleLoad("A"));
    Path fixtures = Repository.ROOT.resolve("examples/bugs");
    String log = Cli.run("check", "--format", "sarif", folder, fixtures).out();

    assertThat(log).contains(Samples.RULE, "syntax error", "stale baseline entry");
    assertThat(Sarif.schemaViolations(log)).isEmpty();
    assertThat(Sarif.schemaViolations(log.replace("startLine", "line"))).isNotEmpty();
  }

  @Test
  void sarifFingerprintsOutliveMovedLines() throws Exception {
    assertThat(fingerprint("\n\n" + Samples.doubleLoad("A")))
        .isEqualTo(fingerprint(Samples.doubleLoad("A")))
        .isNotEqualTo(fingerprint(Samples.doubleLoad("A").replace("int length", "int size")));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFilesNameCannotBreakOutOfAGithubAnnotation() throws Exception {
    Samples.write(folder.resolve("a,b\n::error::50%/A.java"), Samples.doubleLoad("A"));
    assertThat(Cli.run("check", "--format", "github", folder).out())
        .hasLineCount(1)
        .startsWith(
            "::warning file=%s/a%%2Cb%%0A%%3A%%3Aerror%%3A%%3A50%%25/A.java,line=5,col=14,endColumn=28,title=%s::"
                .formatted(folder, Samples.RULE))
        .contains("A.java:5: [" + Samples.RULE + "] ", "%0Afix: ");
  }

  @Test
  void reportsHoldWhatTheFormatsPrint() throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A"));
    Path sarif = folder.resolve("new/a.sarif");
    Path html = folder.resolve("a.html");

    Cli run = Cli.run("check", "--report", sarif, "--report", html, file);

    assertThat(run).isEqualTo(Cli.run("check", file));
    assertThat(sarif)
        .usingCharset(UTF_8)
        .hasContent(Cli.run("check", "--format=sarif", file).out());
    assertThat(html).usingCharset(UTF_8).hasContent(Cli.run("check", "--format=html", file).out());
    assertThat(Cli.run("check", "--report", file, file).err()).contains("must end in");
  }

  @Test
  void sourceCannotSteerTheTerminal() throws Exception {
    String source = Samples.doubleLoad("A").replace("length();", "length(); // \033[2J");
    assertThat(Cli.run("check", Samples.write(folder.resolve("A.java"), source)).out())
        .contains("[2J")
        .doesNotContain("\033");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          check --fix          | is not fixed
          annotate             | is not annotated
          mutate               | syntax error
          check --encoding=ESC | unknown encoding
          """)
  @DisabledOnOs(OS.WINDOWS)
  void noNameCanSteerTheTerminal(String command, String complaint) throws Exception {
    String clear = "\033[2J";
    String box =
        "class B { volatile int[] a; void set(int[] b) { a = b; } int get() { return a[0]; } }";
    Samples.write(folder.resolve(clear + "/A.java"), Samples.doubleLoad("A") + "class {");
    Files.writeString(folder.resolve(clear + "/B.java"), box + " // \u00e9", ISO_8859_1);
    Stream<String> words = Stream.of(command.replace("ESC", clear).split(" "));

    Cli run = Cli.run(Stream.concat(words, Stream.of(folder)).toArray());

    assertThat(run.err()).contains(complaint, "[2J");
    assertThat(run.out() + run.err()).doesNotContain("\033");
  }

  @ParameterizedTest
  @CsvSource({"check, warning, 33", "check --severity=error, error, 31", "mutate, not caught, 33"})
  void colourMarksThePlaceAndTheVerdictAndChangesNoWord(String command, String verdict, int colour)
      throws Exception {
    String coloured = outputWith(command, "CLICOLOR_FORCE");

    assertThat(coloured)
        .startsWith("\033[1m" + folder)
        .contains("\033[1;" + colour + "m" + verdict + "\033[0m", "^\033[0m");
    assertThat(coloured.replaceAll("\033\\[[\\d;]+m", "")).isEqualTo(outputWith(command));
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "mutate"})
  void noColorOverrulesAWishForColour(String command) throws Exception {
    assertThat(outputWith(command, "CLICOLOR_FORCE", "NO_COLOR"))
        .contains("A.java:")
        .doesNotContain("\033");
  }

  @Test
  void helpRulesAndCompletionNameWhatThereIs() throws Exception {
    assertThat(Cli.run("check", "--help").out()).contains("--write-baseline", "Exit codes");
    assertThat(Cli.run("rules").out())
        .contains(Rules.all().stream().map(rule -> rule.info().name()).toList());
    assertThat(Cli.run("completion").out()).contains("complete -F", "--pedantic", "sarif");
  }

  /** What goes to a pipe, with only these of the variables on colour set. */
  private String outputWith(String command, String... variables) throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A"));
    Object[] arguments = Stream.concat(Stream.of(command.split(" ")), Stream.of(file)).toArray();
    ProcessBuilder builder = Cli.process(arguments).redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().keySet().removeIf(name -> name.matches(".*COLOR.*|ConEmuANSI"));
    Stream.of(variables).forEach(name -> builder.environment().put(name, "1"));
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isEqualTo(1);
    return out;
  }

  private JsonElement fingerprint(String source) throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), source);
    return first(Cli.run("check", "--format", "sarif", file).sarifRun(), "results")
        .get("partialFingerprints");
  }
}
