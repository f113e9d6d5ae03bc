package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code fencelint mutate}. */
final class MutateTest {
  private static final String EVERY_KIND =
      """
      import java.lang.invoke.VarHandle;
      import java.util.concurrent.atomic.*;
      public class A {
        private final AtomicReference<int[]> cell = new AtomicReference<>();
        private final AtomicInteger hits = new AtomicInteger();
        public void put(int value) { cell.setRelease(new int[] {value}); }
        public void offer(int value) { cell.compareAndExchange(null, new int[] {value}); }
        public int take() { return cell.getAcquire()[0]; }
        public int peek() {
          int[] seen = cell.getPlain();
          VarHandle.acquireFence();
          return seen == null ? 0 : seen[0];
        }
        public int hits() { return hits.get(); }
      }
      """;

  @TempDir Path folder;

  @Test
  void triesEachKindOfWeakeningAndTouchesNoFile() throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), EVERY_KIND);
    Cli run = Cli.run("mutate", "--show-caught", file);
    assertThat(verdicts(run))
        .containsExactly(
            "6: caught: setRelease -> setOpaque",
            "7: not caught: compareAndExchange -> compareAndExchangeRelease",
            "7: caught: compareAndExchange -> compareAndExchangeAcquire",
            "8: caught: getAcquire -> getOpaque",
            "11: caught: acquireFence removed",
            "12: caught: 'seen' replaced by a second load",
            "14: not caught: get -> getOpaque");
    assertThat(run.out().lines()).last().isEqualTo("5 of 7 weakenings caught");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(Files.readString(file)).isEqualTo(EVERY_KIND);
    assertThat(folder.toFile().list()).containsExactly("A.java");
  }

  @Test
  void aSampleStaysTheSameWhenLinesMove() throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), EVERY_KIND);
    Cli first = Cli.run("mutate", "--show-caught", "--sample=3", file);
    Samples.write(file, "\n\n" + EVERY_KIND);
    Cli second = Cli.run("mutate", "--show-caught", "--sample=3", file);
    assertThat(first.err()).contains("a sample of 3 of the 7 weakenings");
    assertThat(withoutLines(second)).hasSize(3).isEqualTo(withoutLines(first));
  }

  @Test
  void aFindingInAnotherFileCatches() throws Exception {
    Path box = Samples.write(folder.resolve("Box.java"), Samples.box("getVolatile"));
    Samples.write(folder.resolve("Reader.java"), Samples.READER);
    assertThat(Cli.run("mutate", "--show-caught", "--only", box, folder).out())
        .containsPattern(
            "caught: getVolatile -> getOpaque \\(DoubleRelaxedLoad at .*Reader.java:5\\)");
  }

  @Test
  void aFindingThatWasThereCatchesNothing() throws Exception {
    String source =
        Samples.doubleLoad("A")
            .replace(
                "void set(",
                "int n() { return n.get(); }\n final java.util.concurrent.atomic.AtomicInteger n = null; void set(");
    assertThat(verdicts(Cli.run("mutate", Samples.write(folder.resolve("A.java"), source))))
        .anyMatch(line -> line.endsWith("not caught: get -> getOpaque"));
  }

  @Test
  void aRuleThatIsOffCatchesNothing() throws Exception {
    Path file = Samples.write(folder.resolve("A.java"), EVERY_KIND);
    assertThat(Cli.run("mutate", "--severity=off", file).out().lines())
        .last()
        .isEqualTo("0 of 7 weakenings caught");
  }

  @Test
  void codeThatCannotBeWeakenedIsAFailure() throws Exception {
    Path file =
        Samples.write(
            folder.resolve("A.java"), "class A { int a(Missing m) { return m.getAcquire(); } }");
    Cli run = Cli.run("mutate", file);
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("getAcquire was not weakened");
    assertThat(Cli.run("mutate", "--sample=0", file).err()).contains("less than 1");
    assertThat(Cli.run("mutate", "--only", "elsewhere", file).err())
        .contains("holds none of the sources");
  }

  @Test
  void noWeakeningOfTheCollectorSurvives() throws Exception {
    Cli run = Cli.run("mutate", Repository.ROOT.resolve("sample-gc/src/main"));
    assertThat(run.out().lines()).containsExactly("10 of 10 weakenings caught");
    assertThat(run.exitCode()).isZero();
  }

  private static List<String> verdicts(Cli run) {
    return run.out()
        .lines()
        .filter(line -> line.contains("caught: "))
        .map(line -> line.replaceFirst(".*?\\.java:", "").replaceFirst(" \\(.*", ""))
        .toList();
  }

  private static List<String> withoutLines(Cli run) {
    return verdicts(run).stream().map(line -> line.replaceFirst("\\d+: ", "")).toList();
  }
}
