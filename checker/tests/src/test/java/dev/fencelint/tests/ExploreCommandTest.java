package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ExploreCommandTest {
  private static final String SOURCE =
      """
      package p;
      import java.util.concurrent.atomic.*;
      public class Post {
        final AtomicBoolean sent = new AtomicBoolean();
        volatile int attempts;
        String letter;
        void deliver(Runnable publish) throws Exception {
          Thread sender = new Thread(() -> { letter = "<b>&"; publish.run(); }, "<script>");
          sender.start();
          attempts = 1;
          if (sent.getAcquire() && letter == null) throw new AssertionError("<i>lost");
        }
        void safe() throws Exception { deliver(() -> sent.set(true)); }
        void racy() throws Exception { deliver(() -> sent.setOpaque(true)); }
        void needy(int argument) {}
        void absent() { new Gone(); }
        public static void main(String[] args) { System.out.println("quiet"); }
      }
      class Gone {}
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Javac.assertCompiles(
        Job.of(List.of(Samples.write(folder.resolve("Post.java"), SOURCE))), folder);
    Files.delete(folder.resolve("p/Gone.class"));
    Files.writeString(folder.resolve("p/Damaged.class"), "no class file");
  }

  private static Cli explore(Object... arguments) throws InterruptedException {
    return Cli.run(
        Stream.concat(Stream.of("explore", "--classpath", folder), Stream.of(arguments)).toArray());
  }

  @Test
  void aPassSaysHowManyRunsItMadeAndHidesTheirOutput() throws Exception {
    assertThat(explore("--runs=200", "p.Post#safe"))
        .isEqualTo(new Cli(0, "p.Post#safe: no failure in 200 runs\n", ""));
    assertThat(explore("--time=0.05", "p.Post#safe").out())
        .matches("p.Post#safe: no failure in [\\d,]+ runs\n");
    assertThat(explore("p.Post").out()).contains("starts no thread").doesNotContain("quiet");
  }

  @Test
  void aFailureComesWithASeedThatReplaysIt() throws Exception {
    Cli first = explore("p.Post#racy");
    assertThat(first.exitCode()).isEqualTo(1);
    String report = first.out().substring(first.out().indexOf('\n'));
    assertThat(report).contains("Post.java:14: a release store of Post.sent, which is now opaque");
    String seed = report.substring(report.lastIndexOf("--seed ") + "--seed ".length()).strip();
    assertThat(explore("--runs=2", "--seed", seed, "p.Post#racy").out()).endsWith(report);
  }

  @Test
  void thePageDrawsTheRunAndKeepsItsTextText() throws Exception {
    Path page = folder.resolve("run.html");
    assertThat(explore("--html", page, "p.Post#racy").exitCode()).isEqualTo(1);
    assertThat(page)
        .content()
        .contains("<svg", "class='fr'", "&lt;script&gt;", "&lt;i&gt;lost")
        .doesNotContain("<script>", "<i>", "<b>");
  }

  @Test
  void weakeningTellsWhichOrderingsTheTestDefends() throws Exception {
    Cli result = explore("--weaken", "--runs=500", "p.Post#safe");
    assertThat(result.exitCode()).isZero();
    assertThat(result.out().replaceAll(" +", " "))
        .contains(
            "notices 2 of 5 weakenings",
            "not noticed Post.java:10 volatile store -> opaque no failure in 500 runs",
            "needed Post.java:11 acquire load -> opaque",
            "not noticed Post.java:13 volatile store -> release",
            "needed Post.java:13 volatile store -> opaque",
            "With Post.java:11 weakened",
            "and no fix");
    assertThat(explore("--weaken", "--only=q.", "--runs=5", "p.Post#safe").out())
        .contains("no ordering to weaken");
    assertThat(explore("--weaken", "p.Post#racy").exitCode()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "p.Missing, class p.Missing is not on the class path",
    "p.Post#typo, has no method typo()",
    "p.Post#needy, has no method needy()",
    "p.Post#absent, Post.java:16: class p.Gone is not on the class path",
    "p.Damaged, Damaged.class is damaged",
    "[, is not a class name",
    "p/Post.class, is not a class name",
    "--runs=0 p.Post, --runs",
    "--time=NaN p.Post, --time",
    "--only=p p.Post, needs --weaken",
    "--html=no/such/folder.html p.Post, --html"
  })
  void badInputIsNamed(String arguments, String message) throws Exception {
    Cli result = explore((Object[]) arguments.split(" "));
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(message).hasLineCount(1);
  }
}
