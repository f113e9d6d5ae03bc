package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import dev.fencelint.tests.hosts.Sarif;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each faulty access counts by itself in baselines, suppressions and SARIF. */
final class FindingIdentityTest {
  /** The members that a test gives start on line 2, one a line. */
  private static final String BOX =
      """
      import java.lang.invoke.*; import java.util.*; class Box {
      %s
        static class Item { int value; }
        private Item item;
        void put(int value) { Item it = new Item(); it.value = value; ITEM.setRelease(this, it); }
        private static final VarHandle ITEM;
        static {
          try {
            ITEM = MethodHandles.lookup().findVarHandle(Box.class, "item", Item.class);
          } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
          }
        }
      }
      """;

  /** What release 0.1.0 wrote for the reads {@code a()}, {@code b()} and {@code c()}. */
  private static final String FORMAT_1 =
      """
      fencelint baseline 1
      Box.java | Box.a | MissingAcquire | item.value
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void anAcceptedGroupDoesNotCoverANewRead(Host host) throws Exception {
    accept(box(reads("a()", "b()", "c()")));

    assertThat(newLines(host, box(reads("c()", "fresh()", "a()", "b()")))).containsExactly(3);
  }

  @ParameterizedTest
  @EnumSource
  void overloadsHaveEntriesOfTheirOwn(Host host) throws Exception {
    List<String> members = reads("f()", "f(List<? extends Item> all, int... more)");
    members.add("<T extends Number> " + read("f(T one)"));
    accept(box(members));
    assertThat(baseline())
        .content()
        .contains("Box.f() |", "Box.f(List,int[]) |", "Box.f(Number) |");

    members.set(0, read("f(int other)"));
    members.set(1, read("f(final List<Item> renamed, int[] more)"));
    members.set(2, "<T extends Runnable> " + read("f(T one)"));
    assertThat(newLines(host, box(members))).containsExactly(2, 4);
  }

  @Test
  void aSuppressionSilencesOnlyItsOwnRead() throws Exception {
    List<String> members = reads("a()", "b()", "c()");
    members.set(0, "@SuppressWarnings(\"MissingAcquire\") " + members.get(0));

    assertThat(Cli.check(Job.of(box(members))).findings())
        .extracting(Reported::line)
        .containsExactly(3, 4);
  }

  @Test
  void aSuppressionAtTheAccessHoldsWhicheverCallerShowsIt() throws Exception {
    String await =
        "private Item await() { Item it = item; if (it == null) { throw new Error(); } return it; }";
    String callers = "int a() { return await().value; } int b() { return await().value; }";
    assertThat(Cli.check(Job.of(box(List.of(await, callers)))).findings()).hasSize(1);

    Cli run = Cli.run("check", box(List.of("@SuppressWarnings(\"fencelint\") " + await, callers)));

    assertThat(run.out()).isEmpty();
    assertThat(run.err()).doesNotContain("unused");
  }

  @Test
  void onlyTheTextReportGroupsLikeReads() throws Exception {
    Path file = box(reads("a()", "b()", "c()"));

    Cli text = Cli.run("check", file);

    assertThat(text.out())
        .containsOnlyOnce("[MissingAcquire]")
        .contains("2 more places", "Box.java:3: the same fault", "Box.java:4: the same fault");
    assertThat(text.err()).contains("3 findings");
    assertThat(fingerprints(file, "fencelint/v2")).hasSize(3).doesNotHaveDuplicates();
  }

  @Test
  void theOrderOfMethodsChangesNoEntryAndNoFingerprint() throws Exception {
    List<String> members = reads("a()", "a(int i)", "b()");
    // One faulty load, whose finding is shown in whichever caller comes first.
    members.add(
        "private Item await() { Item it = item; if (it == null) { throw new Error(); } return it; }");
    members.add("int left() { return await().value; }");
    members.add("int right() { return 1 + await().value; }");
    accept(box(members));
    String entries = Files.readString(baseline());
    List<String> fingerprints = fingerprints(box(members), "fencelint/v2");

    Random random = new Random(1);
    for (int round = 0; round < 6; round++) {
      Collections.shuffle(members, random);
      accept(box(members));
      assertThat(baseline()).hasContent(entries);
      assertThat(fingerprints(box(members), "fencelint/v2"))
          .containsExactlyInAnyOrderElementsOf(fingerprints);
    }
  }

  @Test
  void theFirstVersionOfAFingerprintIsStillGiven() throws Exception {
    assertThat(fingerprints(box(reads("a()", "b()", "c()")), "fencelint/v1"))
        .startsWith("286c02a9-0f05-353a-9854-37f73727c870:1");
  }

  @ParameterizedTest
  @EnumSource
  void anEntryOfFormat1StillAcceptsItsWholeGroup(Host host) throws Exception {
    Files.writeString(baseline(), FORMAT_1);

    assertThat(newLines(host, box(reads("b()", "a()", "c()")))).isEmpty();
  }

  @Test
  void whatTheFirstReleaseAcceptedIsStillAccepted() throws Exception {
    Path cases = Repository.ROOT.resolve("test-data/cases");
    Path released = cases.resolve("baseline-format-1.txt");
    Stream<Path> known =
        Files.readAllLines(released).stream()
            .filter(line -> line.startsWith("bug/"))
            .map(line -> cases.resolve(line.substring(0, line.indexOf(' '))).getParent())
            .distinct();

    Cli run = Cli.run(Stream.concat(Stream.of("check", "--baseline", released), known).toArray());

    assertThat(run.err()).contains(" 0 findings (", "more in the baseline");
  }

  @Test
  void entriesOfFormat1ThatStoodForNoGroupAcceptNoMore() throws Exception {
    Files.writeString(baseline(), FORMAT_1);
    assertThat(newLines(Host.CLI, box(reads("a()", "b()")))).containsExactly(3);

    Files.writeString(baseline(), FORMAT_1 + "Box.java | Box.b | MissingAcquire | item.value");
    assertThat(newLines(Host.CLI, box(reads("a()", "b()", "c()")))).containsExactly(4);
  }

  @Test
  void format1IsRenewedAsFarAsARunReaches() throws Exception {
    Files.writeString(
        baseline(), FORMAT_1 + "A.java | A.length | DoubleRelaxedLoad | text.getPlain()");
    Path other = Samples.write(folder.resolve("A.java"), Samples.doubleLoad("A"));
    Path file = box(reads("a()", "b()", "c()"));

    accept(file);
    Cli partly = Cli.run("check", "--baseline", baseline(), folder);
    assertThat(partly.exitCode()).isZero();
    assertThat(partly.err()).contains("format 1", "4 more in the baseline").doesNotContain("stale");

    accept(other);
    Cli wholly = Cli.run("check", "--baseline", baseline(), folder);
    assertThat(wholly.exitCode()).isZero();
    assertThat(wholly.err()).doesNotContain("note:");
    assertThat(newLines(Host.CLI, box(reads("a()", "b()", "c()", "d()")))).containsExactly(5);
  }

  private static String read(String head) {
    return "int " + head + " { return item.value; }";
  }

  private static List<String> reads(String... heads) {
    List<String> members = new ArrayList<>(List.of(heads));
    members.replaceAll(FindingIdentityTest::read);
    return members;
  }

  private Path box(List<String> members) throws IOException {
    return Samples.write(folder.resolve("Box.java"), BOX.formatted(String.join("\n", members)));
  }

  private Path baseline() {
    return folder.resolve("accepted.txt");
  }

  private void accept(Path file) throws InterruptedException {
    assertThat(Cli.run("check", "--write-baseline", baseline(), file).exitCode()).isZero();
  }

  private List<Integer> newLines(Host host, Path file) throws Exception {
    Outcome outcome = host.run(Job.of(file).withOptions("baseline=" + baseline()), folder);
    assertThat(outcome.errors()).isEmpty();
    return outcome.findings().stream().map(Reported::line).toList();
  }

  private static List<String> fingerprints(Path file, String version) throws InterruptedException {
    return Sarif.all(Cli.run("check", "--format=sarif", file).sarifRun(), "results").stream()
        .map(result -> result.getAsJsonObject("partialFingerprints").get(version).getAsString())
        .toList();
  }
}
