package dev.fencelint.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.Sources;
import dev.fencelint.analysis.Analysis;
import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.analysis.Thoroughness;
import dev.fencelint.facts.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How far a graph follows a chain of calls in which each link is a file. */
final class ReachTest {
  private static final String PLAIN = "static int last; static void run(int n) { last = n; }";
  private static final String CHOSEN =
      "static final java.util.concurrent.atomic.AtomicInteger last = null; static void run(int n) { last.setOpaque(n); }";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {PLAIN, CHOSEN})
  void aThinChainIsFollowedToItsEnd(String end) throws IOException {
    assertThat(accessesAtEnd(12, "%s.run(n + 1);", end)).hasSize(1);
  }

  @Test
  void aWideTreeOfPlainCallsIsLeftToItsOwnFiles() throws IOException {
    assertThat(
            accessesAtEnd(
                8, "if (n > count) { count++; %1$s.run(n); } %1$s.run(count); %1$s.run(0);", PLAIN))
        .isEmpty();
  }

  @Test
  void aWideTreeIsFollowedToAChosenMode() throws IOException {
    assertThat(
            accessesAtEnd(
                4,
                "if (n > count) { count++; %1$s.run(n); } %1$s.run(count); %1$s.run(0);",
                CHOSEN))
        .isNotEmpty();
  }

  @Test
  void theLastLinkThatIsFollowedKeepsItsWrappedLock() throws IOException {
    Files.writeString(
        folder.resolve("Wrapper.java"),
        "class Wrapper { static int last; static java.util.concurrent.locks.Lock l; static void lock() { l.lock(); } static void unlock() { l.unlock(); } }");
    String calls =
        "%1$s.run(n); Wrapper.lock(); Wrapper.last = n; Wrapper.unlock(); if (n > count) { count++; %1$s.run(0); }";
    assertThat(accessesAtEnd(8, calls, "static void run(int n) {}"))
        .hasSizeGreaterThan(1)
        .allMatch(Site::isLocked);
  }

  /** Those in the graph of the first link. */
  private List<Site> accessesAtEnd(int links, String calls, String end) throws IOException {
    for (int link = 0; link <= links; link++) {
      String members =
          link == links
              ? end
              : "static int count; static void run(int n) { %s }"
                  .formatted(calls.formatted("Link" + (link + 1)));
      Files.writeString(
          folder.resolve("Link" + link + ".java"), "class Link%d { %s }".formatted(link, members));
    }
    try (Sources sources = new Sources(folder)) {
      FileAnalysis first =
          new Analysis(sources.program, Thoroughness.FULL)
              .of(sources.program.lower(sources.trees.get(0)));
      return Sources.sites(first, "run", "last");
    }
  }
}
