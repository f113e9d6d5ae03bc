package dev.fencelint.report;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class ConfigFileTest {
  private static final RuleInfo STALE = new RuleInfo("StaleRead", "", Profile.DEFAULT);
  private static final RuleInfo LOST = new RuleInfo("LostWrite", "", Profile.DEFAULT);

  @TempDir Path folder;

  @Test
  void theNearestOneIsFound() throws IOException {
    Path outer = write("");
    Path module = Files.createDirectory(folder.resolve("module"));
    Path inner = Files.createFile(module.resolve(ConfigFile.NAME));
    assertThat(ConfigFile.find(module.resolve("src/Unsaved.java"))).contains(inner);
    assertThat(ConfigFile.find(module)).contains(inner);
    assertThat(ConfigFile.find(module.resolve("../other"))).contains(outer);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pedantic\nseverity=error,StaleRead:off",
        "\uFEFFpedantic = true\r\n\r\n\tseverity = error , StaleRead : off \r\n",
        "# why\npedantic # all of it\nseverity = error\nseverity = StaleRead:off\n"
      })
  void layoutDoesNotMatter(String text) throws Exception {
    assertThat(parse(text)).isEqualTo(parse("", "--pedantic", "--severity=error,StaleRead:off"));
  }

  @Test
  void argumentsOverruleItWhereverTheyStand() throws Exception {
    Options options =
        parse(
            "pedantic\nseverity = error, StaleRead:off\nexclude = a\nbaseline = missing",
            "--pedantic=false",
            "--severity=StaleRead:warning",
            "--exclude=@Generated",
            "--baseline=");
    assertThat(options.profile()).isEqualTo(Profile.DEFAULT);
    assertThat(options.severityOf(STALE)).isEqualTo(Severity.WARNING);
    assertThat(options.severityOf(LOST)).isEqualTo(Severity.ERROR);
    assertThat(options.exclusions().cover(folder.resolve("a/A.java"))).isTrue();
    assertThat(options.exclusions().coverGenerated()).isTrue();
    assertThat(options.baseline()).isEmpty();
  }

  @Test
  void itsBaselineIsBesideIt() throws Exception {
    Path baseline = Files.createFile(folder.resolve("known findings.txt"));
    assertThat(parse("baseline = known findings.txt").baseline())
        .map(Baseline::file)
        .contains(baseline);
  }

  @ParameterizedTest
  @CsvSource({
    "gen,             gen/p/A.java,     true",
    "./gen/,          gen/p/A.java,     true",
    "gen\\p,          gen/p/A.java,     true",
    "gen,             general/A.java,   false",
    "gen,             m/gen/A.java,     false",
    "**/gen,          m/n/gen/A.java,   true",
    "**/gen/**,       gen/A.java,       true",
    "**/gen,          oxygen/A.java,    false",
    "src/**/*_.java,  src/A_.java,      true",
    "src/**/*_.java,  src/p/q/A_.java,  true",
    "src/*.java,      src/p/A.java,     false",
    "../other,        ../other/A.java,  true"
  })
  void globsStartFromItsFolder(String glob, String file, boolean excluded) throws Exception {
    assertThat(parse("exclude = " + glob).exclusions().cover(folder.resolve(file)))
        .isEqualTo(excluded);
  }

  @Test
  void theFoldersAboveItMatchNoGlob() throws Exception {
    Options options = parse("exclude = **/" + folder.getFileName());
    assertThat(options.exclusions().cover(folder.resolve("A.java"))).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          excludes = a              | unknown option 'excludes'; did you mean 'exclude'?
          --pedantic                | unknown option '--pedantic'; did you mean 'pedantic'?
          severity = StaleRed:off   | unknown rule 'StaleRed'; did you mean 'StaleRead'?
          exclude = @generated      | unknown annotation '@generated'; did you mean '@Generated'?
          exclude = "gen"           | values are written without quotes
          exclude = a, 'gen'        | values are written without quotes
          exclude = a,,b            | exclude needs a glob or @Generated in each entry
          exclude = /gen            | bad glob '/gen': it must be a relative path
          exclude = {a,b}           | bad glob '{a': list the alternatives as entries
          exclude = [a              | bad glob '[a'
          exclude = *a*a*a*a*a*a*a*a* | bad glob '*a*a*a*a*a*a*a*a*': the limit is 8 wildcards
          baseline                  | baseline needs a value
          config = other            | a config file cannot name another
          """)
  void aMistakeIsExplainedWithItsLine(String line, String complaint) {
    assertThatExceptionOfType(InvalidOptionException.class)
        .isThrownBy(() -> parse("# first\n" + line))
        .withMessageStartingWith(folder.resolve(ConfigFile.NAME) + ":2: " + complaint);
  }

  @Test
  void anotherEncodingIsNamedAsTheCause() throws IOException {
    for (Charset charset : List.of(UTF_16, UTF_16LE)) {
      Path file = Files.writeString(folder.resolve("wide.conf"), "pedantic", charset);
      assertThatExceptionOfType(InvalidOptionException.class)
          .isThrownBy(() -> OptionParser.parse("", List.of("config=" + file), List.of()))
          .withMessageEndingWith("save it as UTF-8");
    }
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve(ConfigFile.NAME), text);
  }

  private Options parse(String config, String... arguments) throws Exception {
    List<String> all =
        Stream.concat(Stream.of(arguments), Stream.of("--config=" + write(config))).toList();
    return OptionParser.parse("--", all, List.of(STALE, LOST));
  }
}
