package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A check of a whole repository passes over build output and templates, and over nothing else. */
final class SideFoldersTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({
    "pom.xml,              target,                      generated-sources/p",
    "m/pom.xml,            m/target,                    classes",
    "m/build.gradle.kts,   m/build,                     generated/p",
    "settings.gradle,      lib/build,                   generated/p",
    "build.xml,            build,                       src/p",
    "pom.xml,              lib/src/test/resources,      p",
    "pom.xml,              lib/src/main/resources,      archetype/src/main/java",
    "build.xml,            resources,                   templates"
  })
  void theyAreCheckedOnlyWhenNamed(String buildFile, String side, String below) throws Exception {
    Samples.write(root.resolve(buildFile), "");
    Samples.write(root.resolve("lib/src/main/java/Fine.java"), "class Fine {}");
    Path folder = root.resolve(side);
    Path bug = Samples.write(folder.resolve(below).resolve("A.java"), Samples.doubleLoad("A"));
    Path template = Samples.write(bug.resolveSibling("T.java"), "package ${name}; class @T@ {}");

    Cli whole = Cli.run("check", root);

    assertThat(whole.err())
        .containsOnlyOnce("passed over")
        .contains("passed over " + folder + " (");
    assertThat(whole.exitCode()).isZero();
    assertThat(Cli.run("check", root, bug).exitCode()).isEqualTo(1);
    assertThat(Cli.run("check", template).exitCode()).isEqualTo(2);
    Files.delete(template);
    Cli named = Cli.run("check", root, folder);
    assertThat(named.exitCode()).isEqualTo(1);
    assertThat(named.err()).doesNotContain("passed over");
  }

  @ParameterizedTest
  @CsvSource({
    "src/main/java/p/resources,       p.resources",
    "src/p/resources/v1,              p.resources.v1",
    "src/main/java/p/build,           p.build",
    "src/main/java/target,            target",
    "build/src/main/java/p,           p",
    "tools/resources/src/main/java/p, p"
  })
  void packagesAndModulesOfTheSameNamesAreChecked(String folder, String name) throws Exception {
    Samples.write(root.resolve("pom.xml"), "");
    Samples.write(root.resolve("settings.gradle"), "");
    Samples.write(
        root.resolve(folder).resolve("A.java"),
        Samples.doubleLoad("A").replace("package p;", "package " + name + ";"));

    Cli run = Cli.run("check", root);

    assertThat(run.err()).doesNotContain("passed over");
    assertThat(run.exitCode()).isEqualTo(1);
  }
}
