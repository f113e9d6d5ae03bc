package dev.fencelint.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class SyntaxPropertiesTest {
  @Provide
  Arbitrary<LitmusTest> tests() {
    Arbitrary<String> names =
        Arbitraries.of("x", "r0", "r1", "get", "fullFence", "VarHandle", "$", "_a", "größe", "𝒳");
    Arbitrary<Instruction> calls =
        Combinators.combine(
                Arbitraries.of(Methods.samples()), names, Arbitraries.integers().list().ofSize(2))
            .as((method, name, arguments) -> Methods.call(method, name, arguments, null));
    return Combinators.combine(
            calls.list().ofMinSize(1).ofMaxSize(4).list().ofMinSize(1).ofMaxSize(3),
            names,
            names,
            Arbitraries.integers())
        .as(
            (threads, variable, register, value) -> {
              List<List<Instruction>> all = new ArrayList<>(threads);
              all.add(List.of(new Instruction.Load(variable, AccessOrder.OPAQUE, register)));
              return new LitmusTest(
                  all,
                  List.of(
                      new Condition.FinalValue(variable, value),
                      new Condition.Register(register, ~value)));
            });
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.oneOf(
        Arbitraries.strings().all().ofMaxLength(3),
        Arbitraries.strings().withChars("=.,;|&()[]-09 r\ud835").ofMaxLength(3));
  }

  @Property(seed = "1", tries = 500)
  void aPrintedTestParsesBackEqual(@ForAll("tests") LitmusTest test) throws Exception {
    assertThat(LitmusTest.parse(test.threadsText(), test.outcomeText())).isEqualTo(test);
  }

  @Property(seed = "2", tries = 2000)
  void damagedTextParsesOrGetsAPosition(
      @ForAll("tests") LitmusTest test,
      @ForAll("noise") String noise,
      @ForAll @IntRange(max = 400) int at,
      @ForAll @IntRange(max = 4) int cut,
      @ForAll boolean inOutcome)
      throws LitmusSyntaxException {
    String threads = inOutcome ? test.threadsText() : splice(test.threadsText(), at, cut, noise);
    String outcome = inOutcome ? splice(test.outcomeText(), at, cut, noise) : test.outcomeText();
    LitmusTest parsed;
    try {
      parsed = LitmusTest.parse(threads, outcome);
    } catch (LitmusSyntaxException e) {
      assertThat(e).hasMessageMatching("(?s)(threads|outcome), column [1-9]\\d*: .+");
      return;
    }
    assertThat(LitmusTest.parse(parsed.threadsText(), parsed.outcomeText())).isEqualTo(parsed);
  }

  private static String splice(String text, int at, int cut, String noise) {
    int start = at % (text.length() + 1);
    return text.substring(0, start) + noise + text.substring(Math.min(text.length(), start + cut));
  }
}
