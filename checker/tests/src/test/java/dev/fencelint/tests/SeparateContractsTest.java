package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fencelint.framework.UnacquiredChecker;
import dev.fencelint.tests.hosts.Host;
import dev.fencelint.tests.hosts.Javac;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.checkerframework.framework.qual.SubtypeOf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Contracts hold for code that sees their declarations only as class files. */
final class SeparateContractsTest {
  private static final String LIBRARY =
      """
      import dev.fencelint.annotations.*;
      public abstract class Library {
        public static class Node { public int value; }
        @Published public Node head;
        @Published @SingleWriter public Node tail;
        @Shared public String name;
        @Unacquired public abstract Node peek();
        public abstract void remember(@Unacquired Node node);
        @Acquires public abstract void afterLoad();
        @Releases public abstract void beforeStore();
      }
      """;

  private static final String USER =
      """
      public abstract class User extends Library {
        public int load() { return head.value; }
        public void store(Node node) { head = node; }
        public int result() { return peek().value; }
        public int twice() { return name == null ? 0 : name.length(); }
        public static abstract class Lazy extends Library { public void afterLoad() {} }
        public void rename(String to) { name = to; }
        public int fenced() { Node node = peek(); afterLoad(); return node.value; }
        public void released(Node node) { beforeStore(); head = node; }
        public void passed() { remember(peek()); }
        public void owner(Node next) { next.value = tail.value; beforeStore(); tail = next; }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void inEveryHost(Host host) throws Exception {
    assertThat(host.run(job(), folder).findings())
        .extracting(Reported::line, Reported::rule)
        .containsExactly(
            tuple(2, "MissingAcquire"),
            tuple(3, "MissingRelease"),
            tuple(4, "MissingAcquire"),
            tuple(5, "DoubleRelaxedLoad"),
            tuple(6, "MissingAcquire"));
  }

  @Test
  void inTheTypeSystemBesideTheRules() throws Exception {
    Job job =
        job()
            .withLibrary(Job.jarOf(UnacquiredChecker.class))
            .withLibrary(Job.jarOf(SubtypeOf.class));
    Outcome outcome =
        Javac.compile(
            job,
            List.of(
                "-processor",
                "dev.fencelint.framework.FencelintChecker,dev.fencelint.framework.UnacquiredChecker"),
            folder);
    assertThat(outcome.findings()).hasSize(5);
    assertThat(outcome.errors())
        .map(error -> error.replaceFirst("(?s).*?java:(\\d+): error: \\[(.*?)].*", "$1 $2"))
        .containsExactly("2 followed", "4 followed", "6 missing.fence");
  }

  @Test
  void theTypeSystemSaysWhatItNeedsOnTheClassPath() throws Exception {
    Outcome outcome =
        Javac.compile(
            job(), List.of("-processor", "dev.fencelint.framework.UnacquiredChecker"), folder);
    assertThat(outcome.errors()).first().asString().contains("on the class path");
  }

  private Job job() throws IOException {
    Path classes = Files.createDirectory(folder.resolve("library"));
    Job library = Job.of(Samples.write(folder.resolve("Library.java"), LIBRARY));
    Javac.assertCompiles(library, classes);
    return Job.of(Samples.write(folder.resolve("User.java"), USER)).withLibrary(classes);
  }
}
