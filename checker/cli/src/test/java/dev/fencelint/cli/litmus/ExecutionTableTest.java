package dev.fencelint.cli.litmus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.model.LitmusSyntaxException;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Position;
import dev.fencelint.model.Verdict;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExecutionTableTest {
  @Test
  void showsCaptionsTitlesFailuresAndWriteOrder() throws Exception {
    Captions captions =
        new Captions(
            Map.of(
                new Position(1, 0),
                "Cell.java:12:\tObject witness = STATE.compareAndExchangeAcquire(this, null, copy);"),
            Map.of(0, "publish()"));

    String table =
        draw(
            "releaseFence(); x.set(1); x.getAndAdd(1) || r0=x.compareAndExchangeAcquire(0,5)",
            "r0=1",
            captions);

    assertThat(table)
        .isEqualTo(
            """
            publish()                   | Thread 1
            ----------------------------+-----------------------------------------------
            a: releaseFence()           | d: r0=x.compareAndExchangeAcquire(0,5)
                                        |    Cell.java:12: Object witness =
                                        |    STATE.compareAndExchangeAcquire(this, null,
                                        |    copy);
                                        |    reads 1 from b, fails
            b: x.set(1)                 |
               writes 1                 |
            c: x.getAndAdd(1)           |
               reads 1 from b, writes 2 |

            coherence order of x: b, c
            a synchronises with d
            """);
  }

  @Test
  void alignsWideCharactersAndDisarmsControlOnes() throws Exception {
    Captions captions = new Captions(Map.of(), Map.of(1, "a\u001b[2J\nb"));

    assertThat(draw("状態.set(1) || r0=y.weakCompareAndSet(0,1)", "r0=0", captions))
        .isEqualTo(
            """
            Thread 0       | a\uFFFD[2J b
            ---------------+-----------------------------------------
            a: 状態.set(1) | b: r0=y.weakCompareAndSet(0,1)
               writes 1    |    reads the initial 0, fails spuriously
            """);
  }

  @Test
  void leavesOutOnlyTheSynchronisationThatIsImplied() throws Exception {
    String reader = " || r0=x.getAcquire(); acquireFence()";

    assertThat(draw("releaseFence(); x.setRelease(1)" + reader, "r0=1", Captions.NONE))
        .endsWith("\n\nb synchronises with c\n");
    assertThat(draw("releaseFence(); storeStoreFence(); x.set(1)" + reader, "r0=1", Captions.NONE))
        .endsWith("\n\na synchronises with d\nb synchronises with d\n");
  }

  @Test
  void lettersStayDistinctInTheLargestTest() throws Exception {
    assertThat(draw("x.set(1);".repeat(31) + "r0=x.get()", "r0=1", Captions.NONE))
        .endsWith("z, aa, bb, cc, dd, ee\n")
        .contains("ff: r0=x.get()\n    reads 1 from ee\n");
  }

  private static String draw(String threads, String outcome, Captions captions)
      throws LitmusSyntaxException {
    Verdict.Allowed verdict =
        (Verdict.Allowed) Model.SPEC.check(LitmusTest.parse(threads, outcome));
    return String.join("\n", ExecutionTable.draw(verdict.execution(), captions)) + "\n";
  }
}
