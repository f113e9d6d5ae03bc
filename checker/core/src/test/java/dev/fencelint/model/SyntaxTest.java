package dev.fencelint.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fencelint.model.Instruction.Cas;
import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxTest {
  @Test
  void knowsExactlyTheAccessModesAndFencesOfVarHandle() {
    Stream<String> modes =
        Arrays.stream(VarHandle.AccessMode.values()).map(VarHandle.AccessMode::methodName);
    Stream<String> fences =
        Arrays.stream(VarHandle.class.getMethods())
            .map(method -> method.getName())
            .filter(name -> name.endsWith("Fence"));

    assertThat(Methods.samples().stream().map(Instruction::method))
        .containsExactlyInAnyOrderElementsOf(Stream.concat(modes, fences).toList());
  }

  @Test
  void acceptsWhatAJavaProgrammerWouldType() throws Exception {
    LitmusTest test =
        LitmusTest.parse(
            " x.set( -1 );\n VarHandle.fullFence(); || won = x.compareAndSet(-1, 2);",
            "won == true && x == 2");

    assertThat(test)
        .hasToString("'x.set(-1); fullFence() || won=x.compareAndSet(-1,2)' 'won=1 & x=2'");
  }

  @Test
  void bracketsTellAVariableFromARegisterOfTheSameName() throws Exception {
    LitmusTest test = LitmusTest.parse("r0=r0.getAndAdd(1)", "r0=0 & [r0]=1");

    assertThat(test.outcome())
        .containsExactly(new Condition.Register("r0", 0), new Condition.FinalValue("r0", 1));
    assertThat(test.outcomeText()).isEqualTo("r0=0 & [r0]=1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          "" # x=1 # threads, column 1: expected a statement such as x.set(1) or r0=x.get(), found the end
          x.set(1) | x.get() # x=1 # threads, column 10: expected ';' or '||', found '|'
          x.set(1 # x=1 # threads, column 8: expected ')', found the end
          x.set(r0) # x=1 # threads, column 7: expected a whole number, found 'r0'
          x.set(3000000000) # x=1 # threads, column 7: the number does not fit in an int
          x.setAcquire(1) # x=1 # threads, column 3: VarHandle has no access or fence 'setAcquire'
          x.compareAndSet(1) # x=1 # threads, column 3: compareAndSet takes two values, not 1
          r0=x.set(1) # x=1 # threads, column 1: set has no result to assign
          r0=x # x=1 # threads, column 5: expected '.' and a VarHandle method, found the end
          set(1) # x=1 # threads, column 1: set needs a variable, as in x.set(0)
          x.fullFence() # x=1 # threads, column 3: a fence has no variable: write fullFence()
          r0=x.get() || r0=x.get() # x=1 # threads, column 15: register 'r0' is assigned twice
          r0=x.get() # r0=0 & r1=0 # outcome, column 8: the threads have no register or variable 'r1'
          r0=x.get() # [r0]=0 # outcome, column 2: the threads have no variable 'r0'
          r0=x.get() # r0=0 & r0=1 # outcome, column 8: the outcome names 'r0' twice
          r0=x.get() # r0=0, x=1 # outcome, column 5: expected '&', found ','
          r0=x.get() # r0=0 ∧ x=1 # outcome, column 6: expected '&', found U+2227
          """)
  void saysWhereATestGoesWrong(String threads, String outcome, String message) {
    assertThatThrownBy(() -> LitmusTest.parse(threads, outcome))
        .isInstanceOf(LitmusSyntaxException.class)
        .hasMessage(message);
  }

  @Test
  void cannotBuildWhatCouldNotBePrinted() {
    Instruction load = new Load("x", AccessOrder.PLAIN, "r0");
    List<Condition> outcome = List.of(new Condition.Register("r0", 0));

    assertThatIllegalArgumentException().isThrownBy(() -> new Store("a.b", AccessOrder.PLAIN, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> new Store("x", AccessOrder.ACQUIRE, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> new Load("x", AccessOrder.RELEASE, null));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Cas("x", Cas.Kind.COMPARE_AND_SET, UpdateOrder.RELEASE, 0, 1, null));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new LitmusTest(List.of(List.of(load, load)), outcome));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new LitmusTest(List.of(List.of(load), List.of()), outcome));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                new LitmusTest(List.of(List.of(load)), List.of(new Condition.FinalValue("y", 0))));
  }
}
