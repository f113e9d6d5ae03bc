package dev.fencelint.tests;

import static dev.fencelint.tests.Samples.RULE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Options mean the same in every host. */
final class HostOptionsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void findingsAreWarningsThatLetACompilationPass(Host host) throws Exception {
    Outcome outcome = run(host);
    assertThat(outcome.findings())
        .extracting(Reported::severity)
        .containsExactly("warning", "warning");
    assertThat(outcome.succeeded()).isEqualTo(host != Host.CLI);
  }

  @ParameterizedTest
  @EnumSource
  void errorsFailTheBuildAndDoNotHideLaterFiles(Host host) throws Exception {
    Outcome outcome = run(host, "severity=error");
    assertThat(outcome.findings()).extracting(Reported::severity).containsExactly("error", "error");
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.succeeded()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void aRuleCanBeTurnedOff(Host host) throws Exception {
    Outcome outcome = run(host, "severity=error," + RULE + ":off");
    assertThat(outcome.findings()).isEmpty();
    assertThat(outcome.succeeded()).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void aMisspeltRuleIsOneErrorThatSuggestsTheRightOne(Host host) throws Exception {
    Outcome outcome = run(host, "severity=DoubleRelaxLoad:off");
    assertThat(outcome.errors()).singleElement().asString().contains("did you mean '" + RULE + "'");
    assertThat(outcome.succeeded()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void aMisspeltKeyIsOneErrorThatSuggestsTheRightOne(Host host) throws Exception {
    Outcome outcome = run(host, "pedantik");
    assertThat(outcome.errors()).singleElement().asString().containsPattern("mean '-.*pedantic'");
    assertThat(outcome.succeeded()).isFalse();
  }

  private Outcome run(Host host, String... options) throws Exception {
    Path first = Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A"));
    Path second = Samples.write(folder.resolve("B.java"), Samples.doubleLoad("B"));
    return host.run(Job.of(first, second).withOptions(options), folder);
  }
}
