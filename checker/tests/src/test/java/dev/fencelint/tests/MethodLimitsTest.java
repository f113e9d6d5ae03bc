package dev.fencelint.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Code past a limit is named with the limit, and the rest is still checked. */
final class MethodLimitsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "'return x', ' + x', ;",
    "'', 'if (x == 0) return 1; else ', 'return 0;'",
    "'return this', '.toString()', '.length();'",
    "'return ', 'x == 0 ? 1 : ', '0;'",
    "'return ', ~, 'x;'"
  })
  void aChainWithNoBracketsNestsToo(String start, String link, String end) throws Exception {
    Outcome outcome = Host.CLI.run(beside(start + link.repeat(10_001) + end), folder);
    assertRefused(outcome, "limit of 10000 levels");
    assertThat(outcome.succeeded()).isFalse();
  }

  /** The analysis lays out a {@code finally} block for each way into it. */
  @Test
  void tooManySteps() throws Exception {
    String nest = "try { if (count > 0) return 1; } finally {".repeat(40) + "}".repeat(40);
    Outcome outcome = Host.CLI.run(Job.of(big(nest + " return 0;")), folder);
    assertThat(outcome.skipped()).singleElement().asString().contains("limit of 200000 steps");
    assertThat(outcome.succeeded()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void tooManyLocalsFailNoCompilation(Host host) throws Exception {
    String locals =
        IntStream.range(0, 5001).mapToObj(i -> "int v" + i + " = x;").collect(joining("\n"));
    Outcome outcome = host.run(beside(locals + " return 0;"), folder);
    assertRefused(outcome, "limit of 5000 local variables");
    assertThat(outcome.succeeded()).isEqualTo(host != Host.CLI);
  }

  private static void assertRefused(Outcome outcome, String limit) {
    assertThat(outcome.skipped()).singleElement().asString().contains("Big", limit);
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.findings()).extracting(Reported::rule).containsExactly(Samples.RULE);
  }

  private Job beside(String body) throws IOException {
    return Job.of(big(body), Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A")));
  }

  private Path big(String body) throws IOException {
    return Samples.write(
        folder.resolve("Big.java"),
        "class Big { volatile int count; int f(int x) { " + body + " } }");
  }
}
