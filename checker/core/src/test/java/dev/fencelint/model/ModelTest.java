package dev.fencelint.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelTest {
  @Test
  void showsWhatEachReadOfABuiltTestSaw() {
    LitmusTest test =
        new LitmusTest(
            List.of(
                List.of(
                    new Store("payload", AccessOrder.PLAIN, 7),
                    new Store("ready", AccessOrder.RELEASE, 1)),
                List.of(
                    new Load("ready", AccessOrder.OPAQUE, "r0"),
                    new Load("payload", AccessOrder.PLAIN, "r1"))),
            List.of(new Condition.Register("r0", 1), new Condition.Register("r1", 0)));

    Execution execution = ((Verdict.Allowed) Model.CUMULATIVE.check(test)).execution();

    assertThat(execution.event(at(0, 0)).written()).hasValue(7);
    assertThat(execution.event(at(1, 0)).read()).hasValue(new Event.Read(1, Optional.of(at(0, 1))));
    assertThat(execution.event(at(1, 1)).read()).hasValue(new Event.Read(0, Optional.empty()));
    assertThat(execution.rf()).containsExactly(new Edge(at(0, 1), at(1, 0)));
    assertThat(execution.fr()).containsExactly(new Edge(at(1, 1), at(0, 0)));
    assertThat(execution.sw()).isEmpty();
  }

  @Test
  void synchronisesFenceToFenceThroughAnUpdate() throws Exception {
    Execution execution =
        allowed(
            "releaseFence(); x.set(1) || x.getAndAddRelease(1) || r0=x.get(); acquireFence()",
            "r0=2");

    assertThat(execution.sw())
        .containsExactly(new Edge(at(0, 0), at(2, 1)), new Edge(at(1, 0), at(2, 1)));
    assertThat(execution.co()).containsExactly(new Edge(at(0, 1), at(1, 0)));
    assertThat(execution.fr()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "setRelease, setVolatile, getVolatile",
    "setVolatile, setRelease, getVolatile",
    "setVolatile, setVolatile, getAcquire"
  })
  void anOverwrittenWriteSynchronisesOnlyAmongVolatiles(String first, String second, String read)
      throws Exception {
    String threads = "d.set(1); v.%s(1) || v.%s(2) || r0=v.%s(); r1=d.get()";

    Execution execution = allowed(threads.formatted(first, second, read), "r0=2 & r1=0 & v=2");

    assertThat(execution.sw()).containsExactly(new Edge(at(1, 0), at(2, 0)));
  }

  @Test
  void tellsTheLosingCasFromTheWinner() throws Exception {
    Execution execution = allowed("r0=x.compareAndSet(0,1) || r1=x.compareAndSet(0,2)", "x=2");

    assertThat(execution.events()).extracting(Event::failed).containsExactly(true, false);
    assertThat(execution.event(at(0, 0)).failedSpuriously()).isFalse();
    assertThat(execution.writes("x")).containsExactly(at(1, 0));
  }

  @Test
  void onlyAWeakCasFailsSpuriously() throws Exception {
    assertThat(allowed("r0=x.weakCompareAndSet(0,1)", "r0=false").events())
        .allMatch(Event::failedSpuriously);
    assertThat(check("r0=x.compareAndSet(0,1)", "r0=false"))
        .isEqualTo(new Verdict.Forbidden(Optional.empty()));
  }

  @ParameterizedTest
  @CsvSource({
    "getAndSet, 6",
    "getAndAdd, 18",
    "getAndBitwiseOr, 14",
    "getAndBitwiseAnd, 4",
    "getAndBitwiseXor, 10"
  })
  void updatesCompute(String method, int result) throws Exception {
    Execution execution = allowed("x.set(12); r0=x." + method + "(6)", "r0=12");

    assertThat(execution.event(at(0, 1)).written()).hasValue(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ':',
      textBlock =
          """
          HAPPENS_BEFORE : r0=x.getAcquire(); y.setRelease(1) || r1=y.getAcquire(); x.setRelease(1) : r0=1 & r1=1
          COHERENCE : d.set(1); x.setRelease(1) || r0=x.getAcquire(); r1=d.get() : r0=1 & r1=0
          HAPPENS_BEFORE : r0=x.get(); x.set(1) : r0=1
          COHERENCE : x.set(1); x.set(2) : x=1
          COHERENCE : x.set(1); r0=x.get() : r0=0
          COHERENCE : r0=x.getOpaque(); x.set(1) || x.set(2) : r0=2 & x=2
          COHERENCE : r0=x.get(); x.setOpaque(1) || x.set(2) : r0=2 & x=2
          COHERENCE : r0=x.get(); acquireFence(); x.set(1) || x.set(2) : r0=2 & x=2
          COHERENCE : d.set(1); v.getAndSet(1) || v.setVolatile(2) || r0=v.compareAndExchange(5,6); r1=d.get() : r0=2 & r1=0 & v=2
          ATOMICITY : r0=x.getAndAdd(1) || r1=x.getAndAdd(1) : r0=0 & r1=0
          VOLATILE_ORDER : x.setVolatile(1); r0=y.getVolatile() || y.setVolatile(1); r1=x.getVolatile() : r0=0 & r1=0
          CAUSALITY : r0=x.getAcquire(); y.set(1) || r1=y.getAcquire(); x.set(1) : r0=1 & r1=1
          CUMULATIVITY : d.set(1); x.setRelease(1) || r0=x.getAcquire(); y.set(1) || r1=y.getAcquire(); r2=d.get() : r0=1 & r1=1 & r2=0
          """)
  void namesTheAxiomThatForbids(Axiom axiom, String threads, String outcome) throws Exception {
    Verdict.Forbidden verdict = (Verdict.Forbidden) check(threads, outcome);

    assertThat(verdict.rejection().map(Verdict.Rejection::axiom)).hasValue(axiom);
  }

  @Test
  void decidesTheLargestTest() throws Exception {
    StringBuilder filler = new StringBuilder();
    for (int i = 1; i < Model.MAX_INSTRUCTIONS; i++) {
      filler.append("v").append(i).append(".set(1); ");
    }

    Execution execution = allowed(filler + "r0=last.getAndAdd(1)", "r0=0 & last=1");

    assertThat(execution.events()).hasSize(Model.MAX_INSTRUCTIONS);
  }

  @Test
  void refusesTooManyInstructions() throws Exception {
    assertThat(check("x.set(1); ".repeat(33), "x=1"))
        .isEqualTo(new Verdict.TooLarge("it has 33 instructions, and the limit is 32"));
  }

  @Test
  void refusesTooManyCandidates() throws Exception {
    assertThat(check("x.set(1) || " + "x.get(); ".repeat(20), "x=1"))
        .isEqualTo(
            new Verdict.TooLarge(
                "it has 1,048,576 candidate executions, and the limit is 100,000"));
  }

  @ParameterizedTest
  @CsvSource({"x=1", "x=5"})
  void refusesTooManyWriteOrdersWhetherOrNotTheyMatch(String outcome) throws Exception {
    assertThat(check("x.set(1) || ".repeat(20) + "x.set(1)", outcome))
        .isInstanceOfSatisfying(
            Verdict.TooLarge.class,
            refusal -> assertThat(refusal.reason()).startsWith("the writes of 'x' have too many"));
  }

  private static Position at(int thread, int index) {
    return new Position(thread, index);
  }

  private static Verdict check(String threads, String outcome) throws LitmusSyntaxException {
    return Model.CUMULATIVE.check(LitmusTest.parse(threads, outcome));
  }

  private static Execution allowed(String threads, String outcome) throws LitmusSyntaxException {
    return ((Verdict.Allowed) check(threads, outcome)).execution();
  }
}
