package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A fix uses nothing of Java 9 unless the build, or else the file, is known to be newer than 8. */
final class FixReleaseTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "/* No VarHandle before Java 9. */ String name = \"VarHandle\";",
        "static class VarHandle { void getAcquire() {} } void f() { new VarHandle().getAcquire(); }",
        "void f() { Runnable var = () -> sequence.lazySet(0); var = null; }"
      })
  void aFileThatJava8CompilesStaysOne(String member) throws Exception {
    Path file = write(member);

    assertThat(Cli.run("check", "--fix", file).exitCode()).isEqualTo(1);

    Javac.assertCompiles(Job.of(file).withCompilerOptions("--release", "8"), folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void f() { Thread.onSpinWait(); }",
        "int f() { return sequence.getAcquire(); }",
        "Object f() { return java.util.List.of(); }",
        "void f() { var one = 1; }",
        "record Pair() {}",
        "java.lang.invoke.VarHandle handle;"
      })
  void aNewerFileGetsItsFence(String member) throws Exception {
    Path file = write(member);

    Cli.run("check", "--fix", file);

    assertThat(file).content().contains("VarHandle.loadLoadFence();");
    Javac.assertCompiles(Job.of(file), folder);
  }

  @ParameterizedTest
  @CsvSource({"--release, 8, false", "-source, 8, false", "--release, 11, true"})
  void aBuildKnowsItsRelease(String option, String release, boolean getsFence) throws Exception {
    Job job = Job.of(write("")).withCompilerOptions(option, release);

    Outcome outcome = Javac.compile(job, Host.PLUGIN.javacArguments(job), folder);

    assertThat(outcome.findings()).isNotEmpty();
    assertThat(outcome.findings().toString().contains("Fence() before line")).isEqualTo(getsFence);
  }

  @Test
  void anAtomicOfJava8GetsNoNewerMode() throws Exception {
    Path file =
        Samples.write(
            folder.resolve("A.java"),
            """
            import java.util.concurrent.atomic.AtomicReference;

            class A {
              private final AtomicReference<A> cell = new AtomicReference<>();
              private int size;

              void publish() {
                A made = new A();
                made.size = 1;
                while (!cell.weakCompareAndSet(cell.get(), made)) {}
              }

              int size() {
                return cell.get().size;
              }
            }
            """);

    assertThat(Cli.run("check", "--fix", file).exitCode()).isLessThan(2);

    assertThat(Files.readString(file)).doesNotContain("Release", "Volatile", "VarHandle");
    Javac.assertCompiles(Job.of(file).withCompilerOptions("--release", "8"), folder);
  }

  private Path write(String member) throws Exception {
    return Samples.write(
        folder.resolve("A.java"), Samples.SEQLOCK.replace("record NewerThanJava8() {}", member));
  }
}
