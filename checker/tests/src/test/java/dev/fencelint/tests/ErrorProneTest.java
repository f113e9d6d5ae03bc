package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.bugpatterns.BugChecker;
import dev.fencelint.rules.Rules;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Error Prone's own ways to find and configure a check. */
final class ErrorProneTest {
  @TempDir Path folder;

  @Test
  void thereIsOneCheckForEachRule() {
    assertThat(ServiceLoader.load(BugChecker.class))
        .extracting(BugChecker::canonicalName)
        .containsExactlyInAnyOrderElementsOf(
            Rules.all().stream().map(rule -> rule.info().name()).toList());
  }

  @Test
  void checksWarnWithoutBeingNamed() throws IOException {
    assertThat(severities("")).containsExactly("warning");
  }

  @Test
  void xepSetsTheSeverity() throws IOException {
    assertThat(severities("-Xep:DoubleRelaxedLoad:ERROR")).containsExactly("error");
    assertThat(severities("-Xep:DoubleRelaxedLoad:OFF")).isEmpty();
  }

  private List<String> severities(String flags) throws IOException {
    Path file = Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A"));
    List<String> arguments =
        List.of(
            "-XDcompilePolicy=simple",
            "--should-stop=ifError=FLOW",
            "-XDaddTypeAnnotationsToSymbol=true",
            "-Xplugin:ErrorProne " + flags);
    Outcome outcome = Javac.compile(Job.of(file), arguments, folder);
    assertThat(outcome.errors()).isEmpty();
    return outcome.findings().stream()
        .filter(finding -> finding.rule().equals(Samples.RULE))
        .map(Reported::severity)
        .toList();
  }
}
