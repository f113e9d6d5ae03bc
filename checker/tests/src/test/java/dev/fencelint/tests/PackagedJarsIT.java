package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import lombok.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jars and the launcher, in processes of their own that get no JVM flag. */
final class PackagedJarsIT {
  private static final Path JDK = Path.of(System.getProperty("java.home"));
  private static final String VERSION = System.getProperty("fencelint.version");
  private static final Path PLUGIN_JAR =
      Repository.ROOT.resolve("checker/core/target/fencelint-" + VERSION + ".jar");

  @TempDir Path folder;

  private record Finished(int exitCode, String out, String err) {}

  @Test
  void thePluginJarWorksAloneEvenOnClassFiles() throws Exception {
    Path box = Samples.write(folder.resolve("Box.java"), Samples.box("get"));
    Path classes = Files.createDirectory(folder.resolve("classes"));
    Javac.assertCompiles(Job.of(box), classes);
    Samples.write(folder.resolve("Reader.java"), Samples.READER);

    Finished javac =
        run(
            JDK.resolve("bin/javac"),
            "-Xlint:all",
            "-cp",
            classes,
            "-processorpath",
            PLUGIN_JAR,
            "-Xplugin:Fencelint --severity=error",
            "Reader.java");

    assertThat(javac.err())
        .startsWith("Reader.java:5: error: [DoubleRelaxedLoad] ")
        .contains("  fix: ")
        .doesNotContain("warning");
    assertThat(javac.exitCode()).isEqualTo(1);
  }

  @Test
  void thePluginSeesIntoWhatLombokGenerates() throws Exception {
    Samples.write(
        folder.resolve("A.java"),
        Samples.doubleLoad("A")
            .replace("class A", "@lombok.Data class A")
            .replace("text.getPlain()", "getText().getPlain()"));

    Finished javac = compileWithLombok("A.java");

    assertThat(javac.err())
        .contains("A.java:5: warning: [DoubleRelaxedLoad] ", "1 warning")
        .doesNotContain("skipped");
    assertThat(javac.exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "lombok.addLombokGeneratedAnnotation = false\nlombok.addSuppressWarnings = false"
      })
  void onlyTheUsersOwnCodeGetsFindingsUnderLombok(String config) throws Exception {
    Samples.write(folder.resolve("lombok.config"), config);
    Samples.write(
        folder.resolve("B.java"),
        """
        import lombok.*;
        @Value @EqualsAndHashCode(cacheStrategy = EqualsAndHashCode.CacheStrategy.LAZY)
        public class B { String a; @Getter(lazy = true) String b = "" + System.nanoTime(); }
        """);
    Samples.write(
        folder.resolve("A.java"),
        Samples.doubleLoad("A").replace("int length", "@lombok.Locked int length"));

    assertThat(compileWithLombok("A.java", "B.java").err())
        .contains("A.java:5: warning: [DoubleRelaxedLoad] ", "1 warning");
  }

  private Finished compileWithLombok(String... files) throws Exception {
    Path lombok = Job.jarOf(Data.class);
    String processors = lombok + File.pathSeparator + PLUGIN_JAR;
    Stream<Object> javac =
        Stream.of(
            JDK.resolve("bin/javac"),
            "-cp",
            lombok,
            "-processorpath",
            processors,
            "-Xplugin:Fencelint --pedantic");
    return run(Stream.concat(javac, Stream.of(files)).toArray());
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theDistributionChecksAProjectWhereverItIsUnpacked() throws Exception {
    String name = "fencelint-" + VERSION;
    run(
        JDK.resolve("bin/jar"),
        "xf",
        Repository.ROOT.resolve("distribution/target/" + name + ".zip"));
    Path home = Files.move(folder.resolve(name), folder.resolve("my tools"));
    Path link = Files.createSymbolicLink(folder.resolve("lint"), home.resolve("bin/fencelint"));
    Samples.write(folder.resolve("src/A.java"), Samples.doubleLoad("A"));

    // The jar tool drops the permission to execute.
    Finished check = run("sh", link, "check", "src");

    assertThat(check.out()).startsWith("src/A.java:5: warning: [DoubleRelaxedLoad] ");
    assertThat(check.exitCode()).isEqualTo(1);
    assertThat(run("sh", link, "--prepare").exitCode()).isZero();
    assertThat(run("sh", link, "check", "src")).isEqualTo(check);
    Files.delete(home.resolve("lib/start-up.jsa"));
    Samples.write(home.resolve("lib/start-up.jsa"), "of another JDK");
    assertThat(run("sh", link, "check", "src")).isEqualTo(check);
    assertSpellsAnyNameInTheCLocale(link);
    assertStartsWithTheUsersCollector(link);
    assertThat(run("sh", link, "--version").out().strip()).isEqualTo("fencelint " + VERSION);
    assertFailsWith2WhereTheJvmDoes(link);
    assertKillingItEndsTheJvm(link);
    assertThat(home.resolve("lib/fencelint.jar")).hasSameBinaryContentAs(PLUGIN_JAR);
  }

  @Test
  void thePluginJarHasNoClassThatCouldClashWithAUsers() throws IOException {
    try (ZipFile jar = new ZipFile(PLUGIN_JAR.toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("dev/fencelint/"));
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theLauncherWorksThroughASymlinkFromAnotherFolder() throws Exception {
    // The build leaves an unchanged jar its old time, and a second build would replace open jars.
    Files.setLastModifiedTime(
        Repository.ROOT.resolve("checker/cli/target/fencelint-cli-all.jar"),
        FileTime.from(Instant.now()));
    Path link =
        Files.createSymbolicLink(folder.resolve("lint"), Repository.ROOT.resolve("fencelint"));
    Samples.write(folder.resolve("my src/A.java"), Samples.doubleLoad("A"));

    Finished launcher = run(link, "check", "--format", "sarif", "my src");

    assertThat(launcher.out()).startsWith("{").contains("\"my%20src/A.java\"", Samples.RULE);
    assertThat(launcher.exitCode()).isEqualTo(1);
    assertSpellsAnyNameInTheCLocale(link);
    assertStartsWithTheUsersCollector(link);
    assertFailsWith2WhereTheJvmDoes(link);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theLauncherExitsWith2WhenTheBuildFails() throws Exception {
    Path copy = Files.copy(Repository.ROOT.resolve("fencelint"), folder.resolve("fencelint"));
    String shared = "distribution/src/launch/launch.sh";
    Samples.write(folder.resolve(shared), Files.readString(Repository.ROOT.resolve(shared)));
    Samples.write(folder.resolve("pom.xml"), "<project>");

    Finished launcher = run("sh", copy, "check", ".");

    assertThat(launcher.out()).isEmpty();
    assertThat(launcher.err()).containsAnyOf("the build failed", "mvn not found");
    assertThat(launcher.exitCode()).isEqualTo(2);
  }

  private void assertFailsWith2WhereTheJvmDoes(Path launcher) throws Exception {
    // As a JVM that is too old does, perhaps behind a version manager's shim.
    for (String program : List.of("java", "javac")) {
      Samples.write(folder.resolve("old/bin/" + program), "#!/bin/sh\nexit 1\n")
          .toFile()
          .setExecutable(true);
    }
    for (String setting : List.of("JAVA_HOME=old", "JAVA_HOME=none", "_JAVA_OPTIONS=-Xmx1k")) {
      Finished refusal = run("env", setting, "sh", launcher, "--version");
      assertThat(refusal.out()).as(setting).isEmpty();
      assertThat(refusal.err()).as(setting).contains("17 or later");
      assertThat(refusal.exitCode()).as(setting).isEqualTo(2);
    }
  }

  private void assertKillingItEndsTheJvm(Path launcher) throws Exception {
    // The server reads from a pipe that stays open, so only the launcher's end can stop it.
    String script = "mkfifo pipe; exec 3<>pipe; exec sh \"$0\" lsp <&3";
    Process shell =
        new ProcessBuilder("sh", "-c", script, launcher.toString())
            .directory(folder.toFile())
            .start();
    String request =
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":{}}}";
    while (Files.notExists(folder.resolve("pipe"))) {
      Thread.sleep(10);
    }
    Files.writeString(
        folder.resolve("pipe"), "Content-Length: " + request.length() + "\r\n\r\n" + request);
    assertThat(shell.getInputStream().read()).isPositive();
    ProcessHandle jvm = shell.children().findFirst().orElseThrow();
    try {
      shell.toHandle().destroyForcibly();
      assertThat(jvm.onExit()).succeedsWithin(Duration.ofMinutes(1));
    } finally {
      jvm.destroyForcibly();
    }
  }

  // The shell makes the name, which this JVM may itself be unable to spell.
  private void assertSpellsAnyNameInTheCLocale(Path launcher) throws Exception {
    Samples.write(folder.resolve("plain/A.java"), Samples.doubleLoad("A"));
    String script =
        "name=$(printf '\\303\\274'); mv plain $name; LC_ALL=C sh \"$0\" check --exclude=x $name";
    assertThat(run("sh", "-c", script, launcher).out()).startsWith("ü/A.java:5: ");
  }

  private void assertStartsWithTheUsersCollector(Path launcher) throws Exception {
    Samples.write(folder.resolve("flags"), "-XX:+UseG1GC");
    for (String setting :
        List.of(
            "JDK_JAVA_OPTIONS=-XX:+UseG1GC",
            "JDK_JAVA_OPTIONS=@flags",
            "JAVA_TOOL_OPTIONS=-XX:VMOptionsFile=flags",
            "_JAVA_OPTIONS=-XX:+UseSerialGC")) {
      assertThat(run("env", setting, "sh", launcher, "--version").out())
          .as(setting)
          .startsWith("fencelint " + VERSION);
    }
  }

  private Finished run(Object... command) throws IOException, InterruptedException {
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");
    ProcessBuilder process =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    process.environment().put("JAVA_HOME", JDK.toString());
    process.environment().remove("JAVA_TOOL_OPTIONS");
    int exitCode = process.start().waitFor();
    return new Finished(exitCode, Files.readString(out), Files.readString(err));
  }
}
