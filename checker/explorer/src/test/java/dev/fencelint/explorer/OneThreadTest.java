package dev.fencelint.explorer;

import dev.fencelint.explorer.Fixtures.Case;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The interpreter and the models of the JDK give what the JVM gives. */
final class OneThreadTest {
  static List<Named<Case>> programs() throws IOException {
    List<Named<Case>> cases =
        Fixtures.casesIn("sequential/Language", "sequential/Library", "sequential/LowLevel");
    if (Fixtures.hasNewerSyntax()) {
      cases.addAll(Fixtures.casesIn("newer/Modern"));
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("programs")
  void aProgramPrintsTheSame(Case program) throws Exception {
    Fixtures.shared().assertPrintsAsOnTheJvm(program.test());
  }

  @Test
  void generatedProgramsPrintTheSame() throws Exception {
    for (int seed = 0; seed < Fixtures.EFFORT; seed++) {
      int methods = 30;
      Fixtures fixtures =
          Fixtures.of("Generated", new RandomProgram(seed).source("Generated", methods));
      for (int method = 0; method < methods; method++) {
        fixtures.assertPrintsAsOnTheJvm(TestMethod.parse("Generated#m" + method));
      }
    }
  }
}
