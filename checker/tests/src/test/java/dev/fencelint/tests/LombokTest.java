package dev.fencelint.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.tests.hosts.Cli;
import dev.fencelint.tests.hosts.Job;
import dev.fencelint.tests.hosts.Outcome;
import dev.fencelint.tests.hosts.Reported;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command line sees Lombok's annotations, and not what they become. */
final class LombokTest {
  private static final String LOCKED =
      """
      %s
      public class A {
        final Object guard = new Object();
        final java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock();
        private boolean ready;
        %s public boolean isReady() { return ready; }
        %s public void start() { ready = true; }
        public void await() { while (!isReady()) { Thread.onSpinWait(); } }
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          import lombok.*;             | @Synchronized                | @Synchronized          | 0
          import lombok.Synchronized;  | @Synchronized("guard")       | @Synchronized("guard") | 0
          ''                           | @lombok.Locked               | @lombok.Locked         | 0
          import lombok.Locked;        | @Locked(value = "lock")      | @Locked("lock")        | 0
          import lombok.Locked;        | @Locked.Read                 | @Locked.Write          | 0
          import lombok.Locked.*;      | @Read                        | @Write                 | 0
          import lombok.*;             | @Generated                   | @Synchronized          | 1
          import other.*;              | @Locked                      | @Locked                | 1
          """)
  void aLockAnnotationIsALock(String imports, String onRead, String onWrite, int findings)
      throws Exception {
    assertThat(check(LOCKED.formatted(imports, onRead, onWrite)).findings()).hasSize(findings);
  }

  @Test
  void whatDelombokWroteHasNoFindings() throws Exception {
    String bug = Samples.doubleLoad("A");
    assertThat(check(bug.replace("int length", "@lombok.Generated int length")))
        .isEqualTo(Outcome.CLEAN);
    assertThat(check(bug.replace("int length", "@Generated int length")).findings())
        .extracting(Reported::line)
        .containsExactly(Samples.LINE);
  }

  private Outcome check(String source) throws Exception {
    Outcome outcome =
        Cli.check(Job.of(Samples.write(folder.resolve("A.java"), source)).withOptions("pedantic"));
    assertThat(outcome.skipped()).isEmpty();
    return outcome;
  }
}
