package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fencelint.tests.hosts.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture suite is worth only as much as its reading of the comments. */
final class ExpectationTest {
  @TempDir Path folder;

  @Test
  void readsSeveralOnOneLine() throws IOException {
    Path file = write("\nf(); // expect: A: one: two // expect-pedantic: B: three\n");
    assertThat(Expectation.in(file))
        .containsExactly(
            new Expectation(file, 2, false, "A", "one: two"),
            new Expectation(file, 2, true, "B", "three"));
  }

  @Test
  void rejectsOneThatChecksNoMessage() throws IOException {
    Path file = write("f(); // expect: A\n");
    assertThatIllegalArgumentException().isThrownBy(() -> Expectation.in(file));
  }

  @Test
  void eachFindingMeetsOneExpectationByItsMessage() throws IOException {
    Path file = write("f(); // expect: A: stale // expect: A: stale\n");
    List<Reported> findings =
        List.of(
            new Reported(file, 1, "warning", "A", "is stale", List.of()),
            new Reported(file, 1, "warning", "A", "is torn", List.of()));
    assertThat(Expectation.mismatches(Expectation.in(file), findings))
        .satisfiesExactly(
            first -> assertThat(first).endsWith(":1: missing A: stale"),
            second -> assertThat(second).endsWith(":1: unexpected A: is torn"));
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("A.java"), text);
  }
}
