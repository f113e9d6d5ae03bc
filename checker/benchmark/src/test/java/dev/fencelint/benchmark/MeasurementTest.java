package dev.fencelint.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class MeasurementTest {
  @TempDir Path work;

  @Test
  void ratiosArePairedByRound() {
    Sample ratio =
        new Sample(List.of(2.0, 30.0, 4.0, 8.0)).over(new Sample(List.of(2.0, 10.0, 1.0, 4.0)));
    assertThat(ratio.describe(" s")).isEqualTo("2.50 s (1.00 to 4.00)");
    assertThat(new Sample(List.of(1.5)).describe("")).isEqualTo("1.50");
  }

  @Test
  void aPercentileIsNeverRoundedDown() {
    Sample thirty = new Sample(IntStream.range(0, 30).mapToObj(i -> 30.0 - i).toList());
    assertThat(thirty.percentile(95)).isEqualTo(29);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theStopwatchPassesWordsOnAsTheyAreAndCountsTheChildsCpu() throws Exception {
    Path log = work.resolve("a b/$log");
    Stopwatch.time(List.of("echo", "$HOME; 0m9s"), 0, log);
    assertThat(log).hasContent("$HOME; 0m9s");
    assertThat(Stopwatch.time(List.of(Bench.jdk("javac"), "--version"), 0, log).cpu()).isPositive();
    assertThatIOException()
        .isThrownBy(() -> Stopwatch.time(List.of("sh", "-c", "exit 2"), 1, log))
        .withMessageContaining("exit code 2");
  }

  @ParameterizedTest
  @EnumSource
  void aGrownProgramCountsOnlyWhileItsBugIsFound(Growth growth) throws Exception {
    Path folder = GrowthRow.write(growth, 3, work);
    assertThat(GrowthRow.seconds(folder)).isPositive();

    for (String name : growth.files(3).keySet()) {
      Path file = folder.resolve(name);
      String bug = "seen = (Cell) CELL.getOpaque";
      Files.writeString(file, Files.readString(file).replace(bug, "seen = (Cell) CELL.getAcquire"));
    }
    assertThatIOException()
        .isThrownBy(() -> GrowthRow.seconds(folder))
        .withMessageContaining("0 findings");
  }
}
