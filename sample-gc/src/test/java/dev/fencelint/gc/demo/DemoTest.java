package dev.fencelint.gc.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int demo(String... args) {
    return Demo.run(
        List.of(args), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
  }

  @Test
  void logsCollectionsOfBothKinds() {
    assertThat(demo()).isZero();
    String sum = "450000 of 450000 increments";
    assertThat(out.toString(UTF_8))
        .containsSubsequence("PARALLEL", "GC(1)", "GC(2)", sum, "CONCURRENT", "GC(1)", sum);
  }

  @Test
  void rejectsAnUnknownKind() {
    assertThat(demo("serial")).isEqualTo(2);
    assertThat(err.toString(UTF_8)).contains("unknown collection kind 'serial'", "usage:");
    assertThat(out.size()).isZero();
  }
}
