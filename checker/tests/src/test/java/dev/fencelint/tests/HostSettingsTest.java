package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A config file, with its exclusions and its baseline, means the same in every host. */
final class HostSettingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void excludedCodeIsSilentButStillFollowed(Host host) throws Exception {
    Path reader = write("src/Reader.java", Samples.READER);
    Outcome outcome =
        run(
            host,
            "severity = error\nexclude = **/made, @Generated",
            write("src/made/Box.java", Samples.box("get")),
            write("src/made/A.java", Samples.doubleLoad("A")),
            write("src/Generated.java", "package p; @interface Generated {}"),
            write("src/B.java", Samples.doubleLoad("B").replace("class B", "@Generated class B")),
            reader);
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.findings())
        .extracting(Reported::file, Reported::severity)
        .containsExactly(tuple(reader, "error"));
  }

  @ParameterizedTest
  @EnumSource
  void aBaselineOutlivesReformattingButDoesNotCoverARepeat(Host host) throws Exception {
    String source = Samples.doubleLoad("A");
    Path file = write("A.java", source);
    Cli.run("check", "--write-baseline", folder.resolve("my project/accepted.txt"), file);
    String config = "baseline = accepted.txt";

    write("A.java", "\n\n" + source.replace(".getPlain()", "\n  . getPlain( /* again */ )"));
    assertThat(run(host, config, file)).isEqualTo(Outcome.CLEAN);

    String bug = "if (text.getPlain() != null) { return text.getPlain().length(); }";
    write("A.java", source.replace("return 0;", bug + " return 0;"));
    assertThat(run(host, config, file).findings()).extracting(Reported::line).containsExactly(7);
  }

  @ParameterizedTest
  @EnumSource
  void aMistakeInTheFileIsOneErrorWithItsLine(Host host) throws Exception {
    Outcome outcome = run(host, "# ours\nexlude = made", write("A.java", "class A {}"));
    assertThat(outcome.errors())
        .singleElement()
        .asString()
        .contains("settings.conf:2: ", "did you mean 'exclude'?");
    assertThat(outcome.succeeded()).isFalse();
  }

  private Path write(String name, String text) throws IOException {
    return Samples.write(folder.resolve("my project").resolve(name), text);
  }

  private Outcome run(Host host, String config, Path... files) throws Exception {
    Path file = write("settings.conf", config);
    String option = "config=" + (host == Host.ERROR_PRONE ? file.toUri() : file);
    return host.run(Job.of(files).withOptions(option), folder);
  }
}
