package dev.fencelint.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class OptionParserTest {
  private static final RuleInfo STALE = new RuleInfo("StaleRead", "", Profile.DEFAULT);
  private static final RuleInfo FUSSY = new RuleInfo("Fussy", "", Profile.PEDANTIC);

  @Test
  void byDefaultFindingsAreWarningsUnlessTheHostDecides() throws InvalidOptionException {
    Options options = parse();
    assertThat(options.profile()).isEqualTo(Profile.DEFAULT);
    assertThat(options.chosenSeverity(STALE)).isEmpty();
    assertThat(options.severityOf(STALE)).isEqualTo(Severity.WARNING);
  }

  @Test
  void aRulesOwnSeverityWinsEvenIfItComesFirst() throws InvalidOptionException {
    Options options = parse("--severity=Fussy:warning,error", "--pedantic");
    assertThat(options.severityOf(FUSSY)).isEqualTo(Severity.WARNING);
    assertThat(options.severityOf(STALE)).isEqualTo(Severity.ERROR);
  }

  @Test
  void theLastOfTwoSettingsWins() throws InvalidOptionException {
    Options options =
        parse(
            "--pedantic",
            "--severity=StaleRead:error",
            "--pedantic=false",
            "--severity=StaleRead:off");
    assertThat(options.profile()).isEqualTo(Profile.DEFAULT);
    assertThat(options.severityOf(STALE)).isEqualTo(Severity.OFF);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pedantic                 | unknown option 'pedantic'; did you mean '--pedantic'?
          --colour                 | unknown option '--colour'; expected one of --pedantic, --severity
          --pedantic=yes           | unknown value 'yes'; expected one of true, false
          --severity               | --severity needs a value
          --severity=warn          | unknown severity 'warn'; expected one of off, warning, error
          --severity=error,        | unknown severity ''
          --severity=staleread:off | unknown rule 'staleread'; did you mean 'StaleRead'?
          --severity=StaleRead     | StaleRead needs a severity, as in StaleRead:off
          --severity=StaleRead=off | a colon joins a rule and its severity, as in StaleRead:off
          --severity=Fussy:error   | Fussy runs only with --pedantic
          """)
  void aMistakeIsExplained(String argument, String complaint) {
    assertThatExceptionOfType(InvalidOptionException.class)
        .isThrownBy(() -> parse(argument))
        .withMessageStartingWith(complaint);
  }

  private static Options parse(String... arguments) throws InvalidOptionException {
    return OptionParser.parse("--", List.of(arguments), List.of(STALE, FUSSY));
  }
}
