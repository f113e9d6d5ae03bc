package dev.fencelint.gc;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Starts threads together, waits for them, and fails if any of them does. */
final class Race {
  private Race() {}

  static void run(int threads, IntConsumer body) {
    Executor ownThread = task -> new Thread(task).start();
    Phaser start = new Phaser(threads);
    List<CompletableFuture<Void>> racers =
        IntStream.range(0, threads)
            .mapToObj(
                thread ->
                    CompletableFuture.runAsync(
                        () -> {
                          start.arriveAndAwaitAdvance();
                          body.accept(thread);
                        },
                        ownThread))
            .toList();
    racers.forEach(CompletableFuture::join);
  }
}
