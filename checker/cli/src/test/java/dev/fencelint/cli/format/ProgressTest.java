package dev.fencelint.cli.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private Instant now = Instant.EPOCH;

  @Test
  void aShortRunPrintsNothing() {
    assertThat(shown(true, 0, 1)).isEmpty();
    assertThat(shown(false, 0, 19)).isEmpty();
  }

  @Test
  void aLogGetsALineNowAndThen() {
    assertThat(shown(false, 20, 39, 40).lines())
        .containsExactly("fencelint: checked 1 of 9 files", "fencelint: checked 3 of 9 files");
  }

  @Test
  void aTerminalKeepsOneLineWhichGoesAtTheEnd() {
    assertThat(shown(true, 2, 3).split("\r\033\\[K", -1))
        .containsExactly(
            "", "fencelint: checked 1 of 9 files", "fencelint: checked 2 of 9 files", "");
  }

  /** One more file is done at each of the times. */
  private String shown(boolean inPlace, int... seconds) {
    StringWriter err = new StringWriter();
    Instant start = now;
    try (Progress progress = new Progress(new PrintWriter(err), inPlace, () -> now)) {
      for (int file = 0; file < seconds.length; file++) {
        now = start.plusSeconds(seconds[file]);
        progress.update(file + 1, 9);
      }
    }
    return err.toString();
  }
}
