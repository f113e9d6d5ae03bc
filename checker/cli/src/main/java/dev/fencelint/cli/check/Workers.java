package dev.fencelint.cli.check;

import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collection;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;

/**
 * The threads of a run. A javac task belongs to one thread, so each thread parses and holds a batch
 * for itself, and only the analysis is divided.
 */
record Workers(int count) {
  // With more, the parsing that each repeats outweighs its share of the analysis.
  private static final int MOST = 4;

  private static final long CHARS_WORTH_A_THREAD = 100_000;

  // Of trees, symbols and the engine's graphs, as measured on java.base.
  private static final long HEAP_BYTES_PER_CHAR = 12;

  @FunctionalInterface
  interface Work {
    void run() throws IOException;
  }

  /** As many as there are processors for, and as the amount of source repays. */
  static Workers repaidBy(Collection<SourceFile> files) {
    int processors = Math.min(MOST, Runtime.getRuntime().availableProcessors());
    return new Workers(processors).atMost(1 + chars(files) / CHARS_WORTH_A_THREAD);
  }

  /** No more than can each hold these files in the heap. */
  Workers withRoomFor(Collection<SourceFile> files) {
    return atMost(Runtime.getRuntime().maxMemory() / (1 + chars(files) * HEAP_BYTES_PER_CHAR));
  }

  private Workers atMost(long limit) {
    return new Workers((int) Math.max(1, Math.min(count, limit)));
  }

  static long chars(Collection<SourceFile> files) {
    return files.stream().mapToLong(file -> file.text().length()).sum();
  }

  /**
   * Runs the work once on each thread, and throws the first failure without waiting for the rest.
   */
  void run(Work work) throws IOException {
    if (count == 1) {
      work.run();
      return;
    }
    CompletionService<Boolean> threads = new ExecutorCompletionService<>(Workers::start);
    for (int i = 0; i < count; i++) {
      var unused =
          threads.submit(
              () -> {
                work.run();
                return true;
              });
    }
    try {
      for (int i = 0; i < count; i++) {
        threads.take().get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IOException(e.getCause());
    }
  }

  private static void start(Runnable job) {
    Thread thread = new Thread(null, job, "fencelint-worker", SourceCheck.STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
  }
}
