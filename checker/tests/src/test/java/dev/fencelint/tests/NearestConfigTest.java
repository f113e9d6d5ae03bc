package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the command line each file gets the config file nearest to it, however it was named. */
final class NearestConfigTest {
  @TempDir Path folder;

  @Test
  void severitiesAndExclusionsStayWithTheirOwnFiles() throws Exception {
    write("off/fencelint.conf", "severity = off");
    write("off/strict/fencelint.conf", "severity = error");
    write("picky/fencelint.conf", "exclude = **/*.java");
    bug("off/A");
    Path strict = bug("off/strict/deep/B");
    bug("picky/C");
    Path plain = bug("plain/D");

    for (Job job : new Job[] {Job.of(folder), Job.of(in("off"), in("picky"), in("plain"))}) {
      assertThat(Cli.check(job).findings())
          .extracting(Reported::file, Reported::severity)
          .containsExactly(tuple(strict, "error"), tuple(plain, "warning"));
    }
    assertThat(Cli.check(Job.of(folder).withOptions("config=")).findings()).hasSize(4);
  }

  @Test
  void pedanticStaysWithItsOwnFilesAndCallsAreFollowedAcross() throws Exception {
    write("a/fencelint.conf", "pedantic");
    write("a/Box.java", Samples.box("get"));
    String weak =
        Files.readString(Repository.ROOT.resolve("test-data/rules/double-load/LockedSetter.java"));
    Path pedantic = write("a/LockedSetter.java", weak);
    write("b/Link.java", weak.replace("LockedSetter", "Link"));
    Path reader = write("b/Reader.java", Samples.READER);

    assertThat(Cli.check(Job.of(folder)).findings())
        .extracting(Reported::file)
        .containsOnly(pedantic, reader);
  }

  @Test
  void eachBaselineJudgesOnlyTheFilesThatUseIt() throws Exception {
    write("fencelint.conf", "baseline = all.txt");
    write("own/fencelint.conf", "baseline = own.txt");
    write("shared/fencelint.conf", "baseline = ../all.txt");
    bug("A");
    bug("own/B");
    bug("shared/C");
    Cli.run("check", "--write-baseline", in("all.txt"), folder);
    write("own/own.txt", "");
    write("shared/C.java", "class C {}");

    Cli run = Cli.run("check", folder);

    assertThat(run.out()).contains("B.java").doesNotContain("A.java");
    assertThat(run.err()).containsOnlyOnce("stale").contains("stale baseline entry: shared/C.java");
  }

  @Test
  void aMistakeInAnInnerConfigFileIsAnError() throws Exception {
    write("a/fencelint.conf", "severty = off");
    bug("a/A");

    Cli run = Cli.run("check", folder);

    assertThat(run.err()).contains("fencelint.conf:1: ");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void acceptingGivesEachConfigFileTheBaselineOfItsOwnFiles() throws Exception {
    write("a/fencelint.conf", "# ours\r\nseverity = error");
    write("b/fencelint.conf", "baseline = known.txt\n");
    bug("a/A");
    bug("b/B");
    bug("C");

    for (int run = 0; run < 2; run++) {
      ProcessBuilder accept = Cli.process("check", "--accept", ".").directory(folder.toFile());
      assertThat(accept.start().waitFor()).isZero();
    }

    String line = "baseline = fencelint-baseline.txt";
    assertThat(Files.readString(in("fencelint.conf"))).isEqualTo(line + "\n");
    assertThat(Files.readString(in("a/fencelint.conf")))
        .isEqualTo("# ours\r\nseverity = error\r\n" + line + "\r\n");
    assertThat(in("b/fencelint.conf")).hasContent("baseline = known.txt");
    assertThat(in("b/known.txt")).content().hasLineCount(2).contains("\nB.java");
    assertThat(in("fencelint-baseline.txt")).content().hasLineCount(2).contains("\nC.java");
    assertThat(Cli.run("check", folder).exitCode()).isZero();
    Path added = bug("a/D");
    assertThat(Cli.check(Job.of(folder)).findings())
        .extracting(Reported::file)
        .containsExactly(added);
  }

  @Test
  void acceptingWritesNothingUnlessAllWasAnalysed() throws Exception {
    Path config = write("fencelint.conf", "");
    write("A.java", "class A {");

    assertThat(Cli.run("check", "--accept", folder).exitCode()).isEqualTo(2);

    assertThat(config).isEmptyFile();
    assertThat(in("fencelint-baseline.txt")).doesNotExist();
  }

  private Path bug(String name) throws IOException {
    return write(name + ".java", Samples.doubleLoad(name.substring(name.length() - 1)));
  }

  private Path write(String name, String text) throws IOException {
    return Samples.write(in(name), text);
  }

  private Path in(String name) {
    return folder.resolve(name);
  }
}
