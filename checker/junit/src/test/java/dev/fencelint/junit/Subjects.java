package dev.fencelint.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** Tests as users write them. Only {@link ExploreTest} runs them, since some must fail. */
final class Subjects {
  private Subjects() {}

  abstract static class Mailbox {
    final AtomicBoolean ready = new AtomicBoolean();
    final List<String> calls = new ArrayList<>();
    int letter;

    @BeforeEach
    void inherited() {
      calls.add("inherited");
    }

    /** Returns 42 unless it sees the flag without the letter. */
    int exchange(Runnable publish) throws InterruptedException {
      Thread sender =
          new Thread(
              () -> {
                letter = 42;
                publish.run();
              });
      sender.start();
      int seen = ready.getAcquire() ? letter : 42;
      sender.join();
      return seen;
    }
  }

  static class Passing extends Mailbox {
    static int classSetUps;

    @BeforeAll
    static void setUpClass() {
      classSetUps++;
    }

    @BeforeEach
    void setUp() {
      calls.add("own");
    }

    @Explore(runs = 300)
    void withJUnit() throws InterruptedException {
      assertEquals(42, exchange(() -> ready.setRelease(true)));
      assertAll(
          () -> assertEquals(List.of("inherited", "own"), calls),
          () -> assertArrayEquals(new int[] {1}, new int[] {classSetUps}),
          () -> assertThrows(IndexOutOfBoundsException.class, () -> calls.remove(2)));
      assertTimeoutPreemptively(Duration.ofSeconds(1), () -> calls.clear());
    }

    @Explore(runs = 50)
    void withAssertJ() throws InterruptedException {
      assertThat(exchange(() -> ready.set(true))).as("the letter").isEqualTo(42).isBetween(1, 50);
      assertThat(calls)
          .hasSize(2)
          .containsExactlyInAnyOrder("own", "inherited")
          .extracting(String::length)
          .contains(3);
      assertThat(Map.of("a", Optional.of(1.5))).containsKey("a");
      assertThat(new AtomicInteger(1)).hasValue(1);
      assertThat(new long[] {1, 2}).containsExactly(1, 2);
      assertThatThrownBy(() -> calls.remove(2))
          .isInstanceOf(RuntimeException.class)
          .hasMessageContaining("2");
    }

    @Nested
    class Inner {
      @BeforeEach
      void setUpInner() {
        calls.add("inner");
      }

      @Explore
      void nested() {
        assertEquals(List.of("inherited", "own", "inner"), calls);
      }
    }
  }

  static class Failing extends Mailbox {
    @Explore
    void withJUnit() throws InterruptedException {
      assertEquals(42, exchange(() -> ready.setOpaque(true)));
    }

    @Explore
    void withAssertJ() throws InterruptedException {
      assertThat(List.of(exchange(() -> ready.setOpaque(true)))).containsExactly(42);
    }

    @Explore
    void assumes() {
      assumeTrue(letter > 0, "no letter");
    }

    @Explore
    void readsAFile() throws IOException {
      Files.readString(Path.of("pom.xml"));
    }

    @Explore
    void withAParameter(TestInfo info) {}
  }

  static class FailingAfterwards extends Mailbox {
    @Explore
    void leavesALetter() {
      letter = 1;
    }

    @AfterEach
    void checkIsEmpty() {
      assertThat(letter).isZero();
    }
  }

  static class Injected {
    @TempDir Path folder;

    @Explore
    void usesIt() {
      assertThat(folder).isNotNull();
    }
  }
}
