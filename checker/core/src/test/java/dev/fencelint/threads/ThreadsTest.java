package dev.fencelint.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.Sources;
import dev.fencelint.analysis.FileAnalysis;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whether the store to {@code data} in {@code write} can race with the load in {@code read}. */
final class ThreadsTest {
  private static final String FIELDS =
      """
      int data; volatile boolean ready; final Object a = new Object(), b = new Object();
      final ReadWriteLock rw = new ReentrantReadWriteLock(); final CountDownLatch latch = new CountDownLatch(1);
      final Queue<Object> queue = new ConcurrentLinkedQueue<>(), plain = new ArrayDeque<>();
      final AtomicInteger spin = new AtomicInteger();
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      true  | data = 1;                                      | n = data;
      false | new Sample().data = 1;                         | n = data;
      false | synchronized (a) { data = 1; }                 | synchronized (a) { n = data; }
      true  | synchronized (a) { data = 1; }                 | synchronized (b) { n = data; }
      true  | synchronized (a) { data = 1; }                 | synchronized (this) { n = data; }
      false | rw.writeLock().lock(); data = 1;               | rw.readLock().lock(); n = data;
      true  | rw.readLock().lock(); data = 1;                | rw.readLock().lock(); n = data;
      true  | rw.writeLock().lock(); data = 1;               | rw.readLock().lock(); rw.readLock().unlock(); n = data;
      false | data = 1; ready = true;                        | if (ready) n = data;
      true  | ready = true; data = 1;                        | if (ready) n = data;
      true  | data = 1; ready = true;                        | n = data; if (ready) n++;
      false | data = 1; latch.countDown();                   | latch.await(); n = data;
      true  | latch.countDown(); data = 1;                   | latch.await(); n = data;
      false | data = 1; queue.add(a);                        | if (queue.poll() != null) n = data;
      true  | data = 1; plain.add(a);                        | if (plain.poll() != null) n = data;
      false | while (spin.getAndSet(1) != 0) {} data = 1; spin.set(0); | while (spin.getAndSet(1) != 0) {} n = data;
      """)
  void accessesRaceUnlessSomethingOrdersThem(boolean races, String write, String read)
      throws IOException {
    FileAnalysis file = analyse(write, read);

    assertThat(
            file.threads()
                .mayRace(
                    Sources.sites(file, "write", "data").get(0),
                    Sources.sites(file, "read", "data").get(0)))
        .isEqualTo(races);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      NONE           | data = 1;                      | n = data;
      LOCKED         | synchronized (a) { data = 1; } | n = data;
      DOUBLE_CHECKED | ;                              | if (data == 0) synchronized (a) { if (data == 0) data = n; }
      THREADS        | ;                              | new Thread(() -> data = 1).start(); n = data;
      NONE           | ;                              | Thread t = new Thread(() -> data = 1); t.start(); t.join(); n = data;
      """)
  void aPlainFieldIsSharedOnlyOnEvidence(String kind, String write, String read)
      throws IOException {
    FileAnalysis file = analyse(write, read);

    assertThat(
            file.sharing()
                .of(Sources.sites(file, "read", "data").get(0))
                .map(evidence -> evidence.kind().name())
                .orElse("NONE"))
        .isEqualTo(kind);
  }

  private FileAnalysis analyse(String write, String read) throws IOException {
    return Sources.ofClass(
        folder,
        FIELDS
            + "public void write() { %s } public void read(int n) throws Exception { %s }"
                .formatted(write, read));
  }
}
