package dev.fencelint.tests;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line checks source trees as they are found, with no build. */
final class CliSourcesTest {
  @TempDir Path folder;

  @Test
  void theReleaseDecidesTheSyntaxAndTheFixes() throws Exception {
    Path old =
        Samples.write(
            folder.resolve("old/B.java"),
            "class B extends Thread { int _; void f() { yield(); } }");
    Path seqlock =
        Samples.write(folder.resolve("A.java"), Samples.SEQLOCK.replaceAll("record .*", ""));

    assertThat(Cli.run("check", old).exitCode()).isEqualTo(2);
    assertThat(Cli.run("check", "--release=8", old).exitCode()).isZero();
    assertThat(Cli.run("check", "--release=8", seqlock).exitCode()).isEqualTo(1);
    assertThat(Cli.run("check", "--release=8", "--diff", seqlock).out())
        .doesNotContain("VarHandle");
    assertThat(Cli.run("check", "--release=11", "--diff", seqlock).out()).contains("VarHandle");
    assertThat(Cli.run("check", "--release=99", old).err()).contains("must be from 8 to");
  }

  @Test
  void aViewOfAnArrayIsMisusedExactlyWhereThisJdkThrows() throws Exception {
    Path file =
        Samples.write(
            folder.resolve("A.java"),
            """
            import java.lang.invoke.*;
            class A {
              static final VarHandle INTS =
                  MethodHandles.byteArrayViewVarHandle(int[].class, java.nio.ByteOrder.BIG_ENDIAN);
              int read(byte[] bytes) { return (int) INTS.getAcquire(bytes, 0); }
            }
            """);
    boolean isSupported =
        MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN)
            .isAccessModeSupported(VarHandle.AccessMode.GET_ACQUIRE);

    assertThat(Cli.run("check", file).out().contains("[HandleMisuse]")).isEqualTo(!isSupported);
  }

  @Test
  void theJdksModulesAreInViewWhereTheSourcesNameThem() throws Exception {
    String source =
        """
        class A extends java.util.logging.Handler {
          volatile String name;
          public void publish(java.util.logging.LogRecord record) {
            if (name != null) { record.setMessage(name.trim()); }
          }
          public void flush() { name = "open"; }
          public void close() { name = null; }
        }
        """;
    Path file = Samples.write(folder.resolve("A.java"), source);
    Cli bare = Cli.run("check", file);

    assertThat(bare.out()).contains("[DoubleVolatileLoad]");
    assertThat(bare).isEqualTo(Cli.run("check", "--classpath", folder, file));
  }

  @Test
  void readsASourcesJar() throws Exception {
    Path jar = Samples.zip(folder.resolve("lib-sources.jar"), "p/A.java", Samples.doubleLoad("A"));
    assertThat(places(jar)).containsExactly("lib-sources.jar!/p/A.java:5");
  }

  @Test
  void checksAFileOnceHoweverOftenItIsNamed() throws Exception {
    Path file = write("p/A.java", Samples.doubleLoad("A"));
    assertThat(places(folder, file, file.getParent().resolve("../p")))
        .containsExactly("p/A.java:5");
  }

  @Test
  void acceptsAByteOrderMarkAndAnyLineEnding() throws Exception {
    write("A.java", "\uFEFF" + Samples.doubleLoad("A").replace("\n", "\r\n"));
    write("B.java", Samples.doubleLoad("B").replace("\n", "\r"));
    assertThat(places(folder)).containsExactly("A.java:5", "B.java:5");
    assertThat(Cli.run("check", folder).out().lines())
        .filteredOn("      return text.getPlain().length();"::equals)
        .hasSize(2);
  }

  @Test
  void decodesAsItIsTold() throws Exception {
    Files.writeString(folder.resolve("A.java"), Samples.doubleLoad("A"), UTF_16);
    assertThat(Cli.run("check", "--encoding", "UTF-16", folder).exitCode()).isEqualTo(1);
    Cli undecoded = Cli.run("check", folder);
    assertThat(undecoded.err()).contains("A.java:1: note: ", "--encoding");
    assertThat(undecoded.exitCode()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t\t", "/* größe 😀 */ ", "/* \\u00e9 */\\u0020"})
  void columnsCountTheCharactersAsSaved(String before) throws Exception {
    String load = "t\\u00e9xt.getPlain()";
    String line = before + "return " + load + ".length();";
    write(
        "A.java",
        "\uFEFF"
            + Samples.doubleLoad("A")
                .replace("      return text.getPlain().length();", line)
                .replace("text", "téxt")
                .replace("\n", "\r\n"));
    int column = line.indexOf(load) + 1;
    assertThat(Cli.run("check", "--format", "sarif", folder).sarifRun().toString())
        .contains(
            "{\"startLine\":5,\"startColumn\":%s,\"endLine\":5,\"endColumn\":%s}"
                .formatted(column, column + load.length()));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void followsLinksAndSurvivesLoopsAndDeadOnes() throws Exception {
    Path real = write("elsewhere/A.java", Samples.doubleLoad("A")).getParent();
    Path root = Files.createDirectory(folder.resolve("src"));
    Files.createSymbolicLink(root.resolve("first"), real);
    Files.createSymbolicLink(root.resolve("second"), real);
    Files.createSymbolicLink(root.resolve("loop"), root);
    Files.createSymbolicLink(root.resolve(".#A.java"), Path.of("an editor's lock"));
    assertThat(places(root)).containsExactly("src/first/A.java:5");
  }

  @Test
  void goesOnAfterAnyNumberOfMissingDependencies() throws Exception {
    for (int i = 0; i < 150; i++) {
      write(
          "A" + i + ".java",
          "class A" + i + " extends gone.Base { gone.Type f() { return g(); } }");
    }
    write(
        "Z.java",
        Samples.doubleLoad("Z").replace("class Z", "@gone.Mark class Z extends gone.Base"));
    assertThat(places(folder)).containsExactly("Z.java:5");
  }

  @Test
  void followsAccessorsAcrossModules() throws Exception {
    write("one/module-info.java", "module one { requires gone; }");
    write("one/p/Box.java", Samples.box("get"));
    write("two/module-info.java", "module two { requires one; }");
    write("two/p/Reader.java", Samples.READER);
    assertThat(places(folder)).containsExactly("two/p/Reader.java:5");
  }

  @Test
  void checksEachDuplicateWithItsOwnNeighboursOnAnyNumberOfThreads() throws Exception {
    write("a/p/Box.java", Samples.box("getVolatile"));
    write("a/p/Reader.java", Samples.READER);
    write("b/p/Box.java", Samples.box("get"));
    write("b/p/Reader.java", Samples.READER);
    write("b/test/p/OnlyInB.java", Samples.READER.replace("Reader", "OnlyInB"));
    write("c/Broken.java", "class Broken {");
    Cli alone = Cli.run("check", "--threads=1", folder);
    for (int threads = 2; threads < 8; threads++) {
      assertThat(Cli.run("check", "--threads=" + threads, folder)).isEqualTo(alone);
    }
    assertThat(places(folder.resolve("a"), folder.resolve("b")))
        .containsExactly("b/p/Reader.java:5", "b/test/p/OnlyInB.java:5");
  }

  @Test
  void checksDuplicatesInOneFolder() throws Exception {
    write("A.java", Samples.doubleLoad("A"));
    write("A copy.java", Samples.doubleLoad("A"));
    assertThat(places(folder)).containsExactly("A copy.java:5", "A.java:5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void f() {} void f() {}",
        "A() {} A() {}",
        "void f(java.util.List<String> l) {} void f(java.util.List<A> l) {}",
        "Object o = new Object() { void f() {} int f() { return 0; } };"
      })
  void doesNotCallAMethodCleanThatIsDeclaredTwice(String members) throws Exception {
    write("A.java", "class A { volatile int shared; " + members + " }");
    Cli run = Cli.run("check", folder);
    assertThat(run.err()).contains("it is declared twice", "1 method skipped");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void checksSourcesInAPackageOfTheJdk() throws Exception {
    write("Box.java", Samples.box("get").replace("package p", "package java.util.concurrent"));
    write("Reader.java", Samples.READER.replace("package p", "package java.util.concurrent"));
    assertThat(places(folder)).containsExactly("Reader.java:5");
  }

  @Test
  void analysesABrokenFileAsFarAsItParsesAndNamesIt() throws Exception {
    write("A.java", Samples.doubleLoad("A").replace("text.set(value);", "text.set(value"));
    Cli run = Cli.run("check", folder);
    assertThat(run.out()).contains("A.java:5: warning: [DoubleRelaxedLoad]");
    assertThat(run.err()).contains("A.java:9: note: syntax error", "1 file not fully analysed");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void namesEveryBrokenFileAndNeverCallsThemClean() throws Exception {
    write("A.java", "class A {" + " int # ;\n".repeat(300) + "}");
    write("B.java", "this is not Java");
    Cli run = Cli.run("check", folder);
    assertThat(run.err()).contains("A.java:1: note: syntax error", "B.java:1: note: syntax error");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_20)
  void saysThatNewerSyntaxNeedsANewerJdk() throws Exception {
    write("A.java", "class A { void f() { int _ = 1; } }");
    Cli run = Cli.run("check", folder);
    assertThat(run.err())
        .contains(
            "A.java:1: note: ", "newer than Java " + Runtime.version().feature(), "JAVA_HOME");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void copesWithDeeplyNestedCode() throws Exception {
    String sum = "int sum(int x) { return x" + " + x".repeat(5000) + "; } void set";
    write("A.java", Samples.doubleLoad("A").replace("void set", sum));
    assertThat(places(folder)).containsExactly("A.java:5");
  }

  private Path write(String name, String text) throws IOException {
    return Samples.write(folder.resolve(name), text);
  }

  /** Where the findings are, given that everything was analysed. */
  private List<String> places(Path... paths) throws InterruptedException {
    Outcome outcome = Cli.check(Job.of(paths));
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.skipped()).isEmpty();
    return outcome.findings().stream()
        .map(finding -> folder.relativize(finding.file()) + ":" + finding.line())
        .map(place -> place.replace(File.separatorChar, '/'))
        .toList();
  }
}
