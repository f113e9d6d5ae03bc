package dev.fencelint.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.fencelint.cli.manual.RulePage;
import dev.fencelint.report.Profile;
import dev.fencelint.report.RuleInfo;
import dev.fencelint.rules.Rule;
import dev.fencelint.rules.Rules;
import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every rule has a page whose examples work. {@code -Dupdate} writes {@code docs/rules} anew. */
final class RulePagesTest {
  private static final Path DOCS = Repository.ROOT.resolve("docs/rules");
  private static final String MARK =
      "<!-- Generated. CONTRIBUTING.md says where the source is. -->\n\n";

  private final List<RulePage> pages =
      Rules.all().stream()
          .map(Rule::info)
          .sorted(Comparator.comparing(RuleInfo::profile).thenComparing(RuleInfo::name))
          .map(RulePage::of)
          .toList();

  @TempDir Path folder;

  @Test
  void theDocsAreUpToDate() throws IOException {
    Map<String, String> wanted = new TreeMap<>(Map.of("README.md", MARK + index()));
    pages.forEach(page -> wanted.put(page.rule().name() + ".md", MARK + page.markdown()));
    for (Map.Entry<String, String> page : wanted.entrySet()) {
      if (System.getProperty("update") != null) {
        Files.writeString(DOCS.resolve(page.getKey()), page.getValue());
      }
      assertThat(DOCS.resolve(page.getKey()))
          .as("%s; run this test with -Dupdate", page.getKey())
          .hasContent(page.getValue());
    }
    assertThat(DOCS).isDirectoryNotContaining(file -> !wanted.containsKey("" + file.getFileName()));
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheMarkedLineOfEachBadExampleIsReported(Profile profile) throws Exception {
    List<Path> files = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (RulePage page : pages) {
      String rule = page.rule().name();
      files.add(example("bad." + rule, page.bad()));
      files.add(example("good." + rule, page.good()));
      long above = page.bad().lines().takeWhile(line -> !line.endsWith("// " + rule)).count();
      if (page.rule().profile().compareTo(profile) <= 0) {
        expected.add("bad.%s.java:%d: %1$s".formatted(rule, above + 1));
      }
    }
    Job job = Job.of(files).withOptions("pedantic=" + (profile == Profile.PEDANTIC));

    Outcome outcome = Host.PLUGIN.run(job, folder);

    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.skipped()).isEmpty();
    assertThat(outcome.findings())
        .map(found -> found.file().getFileName() + ":" + found.line() + ": " + found.rule())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void explainPrintsThePage() throws Exception {
    for (RulePage page : pages) {
      assertThat(Cli.run("explain", page.rule().name().toLowerCase(Locale.ROOT)))
          .isEqualTo(new Cli(0, page.markdown(), ""));
    }
  }

  @Test
  void explainSuggestsTheNearestRule() throws Exception {
    Cli run = Cli.run("explain", "MisingAquire");
    assertThat(run.err()).contains("did you mean 'MissingAcquire'?").hasLineCount(1);
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(Cli.run("explain").exitCode()).isEqualTo(2);
  }

  @Test
  void sarifGivesThePageAsHelp() throws Exception {
    JsonObject run = Cli.run("check", "--format=sarif", example("p", "class A {}")).sarifRun();
    assertThat(run.getAsJsonObject("tool").getAsJsonObject("driver").getAsJsonArray("rules"))
        .map(rule -> rule.getAsJsonObject().getAsJsonObject("help").get("markdown").getAsString())
        .containsExactlyInAnyOrderElementsOf(pages.stream().map(RulePage::markdown).toList());
  }

  /** The package shares the first line, so that lines keep their numbers. */
  private Path example(String name, String source) throws IOException {
    return Files.writeString(folder.resolve(name + ".java"), "package " + name + "; " + source);
  }

  private String index() {
    return """
        # Rules

        `fencelint explain RULE` prints the same pages. [What the rules can see](../sharing.md) holds for all of them.

        | Rule | Finds | Runs |
        |---|---|---|
        """
        + pages.stream().map(page -> row(page.rule())).collect(joining());
  }

  private static String row(RuleInfo rule) {
    String runs = rule.profile() == Profile.DEFAULT ? "by default" : "with `--pedantic`";
    return "| [%s](%1$s.md) | %s | %s |\n".formatted(rule.name(), rule.summary(), runs);
  }
}
