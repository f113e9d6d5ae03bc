package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The litmus tests that {@code --explain} shows are made of the source's own accesses. */
final class ProofTest {
  private static final Pattern COMMAND =
      Pattern.compile("fencelint litmus (?:--model (\\w+) )?'(.*)' '(.*)'");

  private static final String MAILBOX =
      """
      import java.lang.invoke.VarHandle;
      import java.util.concurrent.atomic.AtomicReference;
      final class Mailbox {
        static final class Letter { int words; }
        private final AtomicReference<Letter> slot = new AtomicReference<>();
        void post() {
          Letter letter = new Letter();
          letter.words = 1;
          %s;
        }
        int read() {
          %s;
        }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          slot.setRelease(letter)          # getPlain()   #                           # slot.setRelease(1) || r0=slot.get()
          slot.setRelease(letter)          # getOpaque()  #                           # slot.setRelease(1) || r0=slot.getOpaque()
          slot.set(letter)                 # getOpaque()  #                           # slot.setVolatile(1) || r0=slot.getOpaque()
          slot.lazySet(letter)             # getOpaque()  # VarHandle.releaseFence(); # slot.setRelease(1) || r0=slot.getOpaque(); releaseFence()
          slot.compareAndSet(null, letter) # getPlain()   #                           # r0=slot.compareAndSet(0,1) || r1=slot.get()
          slot.setOpaque(letter)           # get()        #                           # slot.setOpaque(1) || r0=slot.getVolatile()
          slot.setPlain(letter)            # getAcquire() #                           # slot.set(1) || r0=slot.getAcquire()
          VarHandle.acquireFence(); slot.setPlain(letter) # getAcquire() #            # acquireFence(); slot.set(1) || r0=slot.getAcquire()
          """)
  void eachModeAndFenceInTheSourceIsInTheTest(
      String store, String load, String fence, String middle) throws Exception {
    String read =
        "Letter seen = slot.%s; %s return seen.words".formatted(load, fence == null ? "" : fence);

    assertThat(threads(explain(store, read)).get(0))
        .matches("words\\.set\\(1\\); " + Pattern.quote(middle) + "; r\\d=words\\.get\\(\\)");
  }

  @Test
  void theTableShowsEachLineAndWhatEachReadSaw() throws Exception {
    assertThat(explain("slot.setRelease(letter)", "return slot.getOpaque().words"))
        .containsPattern("Thread 0: Mailbox.post +\\| Thread 1: Mailbox.read")
        .contains("line 8: letter.words = 1;", "reads 1 from b", "reads the initial 0")
        .contains("After the fix, the spec model forbids that outcome.")
        .doesNotContain("Assumed");
  }

  @Test
  void whatIsNotInViewIsStatedAsAnAssumption() throws Exception {
    Path file = Samples.write(folder.resolve("Gauge.java"), Samples.LATE_FENCE);

    assertThat(Cli.run("check", "--explain", file).out())
        .contains("Assumed: a caller of Gauge.raise makes a plain write of 'data'.")
        .contains("Assumed: thread 1, which is not in view, makes an acquiring read of 'level'");
  }

  @Test
  void coherentLoadsHaveATestOnlyWithTheStoreThatUndoesTheFirst() throws Exception {
    String twice = "return slot.getOpaque() == null ? 0 : slot.getOpaque().hashCode()";
    String once = "slot.compareAndSet(null, letter)";

    assertThat(explain(once, twice)).contains("[DoubleRelaxedLoad]").doesNotContain("litmus");
    assertThat(threads(explain(once + "; } void clear() { slot.lazySet(null)", twice)).get(0))
        .endsWith("r1=slot.getOpaque(); r2=slot.getOpaque() || slot.setRelease(2)");
  }

  @Test
  void needlessOrderingIsShownForbiddenWithAndWithoutIt() throws Exception {
    String store = "VarHandle.storeStoreFence(); VarHandle.releaseFence(); slot.setOpaque(letter)";
    String out = explain(store, "return slot.get().words");

    assertThat(out).contains("[ExcessOrdering]", "the spec model still forbids");
    assertThat(threads(out).get(0)).contains("storeStoreFence(); releaseFence()");
    assertThat(threads(out).get(1)).contains("releaseFence()").doesNotContain("storeStoreFence");
  }

  @Test
  void theLitmusCommandAgreesWithEverySentenceAboutTheFixtures() throws Exception {
    List<Object> arguments = new ArrayList<>(List.of("check", "--pedantic", "--explain"));
    arguments.addAll(Repository.javaFiles("test-data/fixes"));
    arguments.addAll(Repository.fixtures());
    String out = Cli.run(arguments.toArray()).out();

    List<MatchResult> commands = COMMAND.matcher(out).results().toList();
    assertThat(commands).isNotEmpty();
    int start = 0;
    for (MatchResult command : commands) {
      String words = out.substring(start, command.start());
      String model = command.group(1) == null ? "spec" : command.group(1);
      assertThat(Cli.run("litmus", "--model", model, command.group(2), command.group(3)).out())
          .as(words)
          .startsWith(words.matches("(?s).*model (still )?forbids.*") ? "forbidden" : "allowed");
      start = command.end();
    }
  }

  private String explain(String store, String read) throws Exception {
    Path file = Samples.write(folder.resolve("Mailbox.java"), MAILBOX.formatted(store, read));
    return Cli.run("check", "--pedantic", "--explain", file).out();
  }

  private static List<String> threads(String out) {
    return COMMAND.matcher(out).results().map(command -> command.group(2)).toList();
  }
}
