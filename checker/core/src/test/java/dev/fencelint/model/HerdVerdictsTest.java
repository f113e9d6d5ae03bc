package dev.fencelint.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class HerdVerdictsTest {
  static List<Arguments> rows() throws IOException {
    return Files.readAllLines(Path.of("../../test-data/litmus.tsv")).stream()
        .skip(1)
        .map(line -> Arguments.of((Object[]) line.split("\t")))
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("rows")
  void bothModelsGiveTheListedVerdicts(
      String name, String threads, String outcome, String spec, String cumulative)
      throws LitmusSyntaxException {
    LitmusTest test = LitmusTest.parse(threads, outcome);

    assertThat(Model.SPEC.check(test)).as(name).isInstanceOf(verdict(spec));
    assertThat(Model.CUMULATIVE.check(test)).as(name).isInstanceOf(verdict(cumulative));
    assertThat(test.threadsText()).isEqualTo(threads);
    assertThat(test.outcomeText()).isEqualTo(outcome);
  }

  private static Class<? extends Verdict> verdict(String word) {
    return word.equals("allowed") ? Verdict.Allowed.class : Verdict.Forbidden.class;
  }
}
