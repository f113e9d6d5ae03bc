package dev.fencelint.cli.check;

import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collection;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;

/**
 * The threads of a run. Those that share a batch take turns at its javac task, and analyse side by
 * side.
 */
record Workers(int count) {
  // More would only wait for javac.
  private static final int MOST = 4;

  private static final long CHARS_WORTH_A_THREAD = 100_000;

  @FunctionalInterface
  interface Work {
    void run() throws IOException;
  }

  /** As many as there are processors for, and as the amount of source repays. */
  static Workers repaidBy(Collection<SourceFile> files) {
    int processors = Math.min(MOST, Runtime.getRuntime().availableProcessors());
    return new Workers((int) Math.min(processors, 1 + chars(files) / CHARS_WORTH_A_THREAD));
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
