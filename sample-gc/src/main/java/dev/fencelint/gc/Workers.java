package dev.fencelint.gc;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The collector's threads. Starting and joining a job order it with the caller's own accesses. */
final class Workers {
  private final int count;
  private final ExecutorService threads;

  Workers(int count) {
    this.count = count;
    this.threads = Executors.newFixedThreadPool(count, Workers::newThread);
  }

  private static Thread newThread(Runnable body) {
    Thread thread = new Thread(body, "gc-worker");
    thread.setDaemon(true);
    return thread;
  }

  /** Runs {@code job} once for each worker number, all at the same time. */
  <T> CompletableFuture<List<T>> start(IntFunction<T> job) {
    List<CompletableFuture<T>> shares =
        IntStream.range(0, count)
            .mapToObj(worker -> CompletableFuture.supplyAsync(() -> job.apply(worker), threads))
            .toList();
    return CompletableFuture.allOf(shares.toArray(CompletableFuture<?>[]::new))
        .thenApply(unused -> shares.stream().map(CompletableFuture::join).toList());
  }

  void shutDown() {
    threads.shutdown();
  }
}
