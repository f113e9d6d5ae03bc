package dev.fencelint.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.opentest4j.TestAbortedException;

final class ExploreTest {
  /** By the name of each test that did not pass, what it threw. */
  private static final Map<String, Throwable> THROWN = new HashMap<>();

  private static long passed;

  @BeforeAll
  static void runSubjects() {
    var tests =
        EngineTestKit.engine("junit-jupiter")
            .selectors(
                selectClass(Subjects.Passing.class),
                selectClass(Subjects.Failing.class),
                selectClass(Subjects.FailingAfterwards.class),
                selectClass(Subjects.Injected.class))
            .execute()
            .testEvents();
    passed = tests.succeeded().count();
    for (var event : tests.finished().list()) {
      String owner = event.getTestDescriptor().getParent().orElseThrow().getDisplayName();
      String name =
          owner.replace("Subjects$", "") + "." + event.getTestDescriptor().getDisplayName();
      event
          .getRequiredPayload(TestExecutionResult.class)
          .getThrowable()
          .ifPresent(e -> THROWN.put(name, e));
    }
  }

  @Test
  void correctTestsPassWithTheirSetUpAndAssertions() {
    assertThat(THROWN)
        .allSatisfy(
            (name, thrown) -> assertThat(name).as("%s", thrown).doesNotMatch("(Passing|Inner).*"));
    assertThat(passed).isEqualTo(3);
  }

  @Test
  void aFailureCarriesTheAssertionsMessageAndTheReport() {
    assertThat(THROWN.get("Failing.withJUnit()"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "expected: <42> but was: <0>",
            "reads Failing.letter: 0",
            "a release store of Failing.ready",
            "@Explore(seed = ")
        .hasMessageNotContaining("at org.junit");
    assertThat(THROWN.get("Failing.withAssertJ()"))
        .hasMessageContainingAll("to contain exactly", "[42]", "reads Failing.letter: 0");
  }

  @Test
  void aFailureAfterTheTestCounts() {
    assertThat(THROWN.get("FailingAfterwards.leavesALetter()"))
        .hasMessageContainingAll("checkIsEmpty", "but was: 1");
  }

  @Test
  void aFailedAssumptionAbortsTheTest() {
    assertThat(THROWN.get("Failing.assumes()"))
        .isInstanceOf(TestAbortedException.class)
        .hasMessageContaining("no letter");
  }

  @ParameterizedTest
  @CsvSource({
    "Failing.readsAFile(), Subjects.java:",
    "Failing.withAParameter(TestInfo), parameters",
    "Injected.usesIt(), the field folder"
  })
  void whatCannotRunIsAnErrorThatSaysWhy(String test, String reason) {
    assertThat(THROWN.get(test))
        .isInstanceOf(ExtensionConfigurationException.class)
        .hasMessageContaining(reason);
  }
}
