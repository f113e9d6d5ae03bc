package dev.fencelint.gc;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Runs collections one at a time, each moving the live objects to the other half of the heap.
 *
 * <p>A mutator must leave the safepoint before it calls a synchronized method, or a collection that
 * holds the monitor would wait for it forever.
 */
final class Collector {
  private final Memory memory;
  private final HeapConfig config;
  private final Safepoint safepoint;
  private final Consumer<CollectionReport> log;
  private final Workers workers;
  private int collections;
  private CompletableFuture<?> lastCollection = CompletableFuture.completedFuture(null);

  // Written in a pause; Mutator.enter() reads it without the monitor.
  private volatile Epoch epoch;

  Collector(Memory memory, HeapConfig config, Safepoint safepoint, Consumer<CollectionReport> log) {
    this.memory = memory;
    this.config = config;
    this.safepoint = safepoint;
    this.log = log;
    this.workers = new Workers(config.workers());
    int start = config.halfStart(0);
    this.epoch = new Epoch(memory, config, new Space(start, 0), LiveSet.EMPTY, 0, start);
  }

  Epoch epoch() {
    return epoch;
  }

  /** Collects, unless another thread has done so since eden ran out in {@code exhausted}. */
  synchronized void makeRoom(Epoch exhausted) {
    if (epoch != exhausted) {
      return;
    }
    collect(config.whenFull());
    int liveWords = epoch.survivingWords();
    if (config.capacityWords() - liveWords < config.bufferWords()) {
      throw new HeapFullException(liveWords, config);
    }
  }

  synchronized void collect(CollectionKind kind) {
    // The half that we are about to fill holds the originals of the last collection. Its workers
    // are done with them after this join, and its mutators once they have stopped.
    lastCollection.join();
    long pauseStart = System.nanoTime();
    CompletableFuture<CollectionReport> report;
    safepoint.stopMutators();
    try {
      collections++;
      report =
          switch (kind) {
            case PARALLEL -> CompletableFuture.completedFuture(copyInParallel(pauseStart));
            case CONCURRENT -> startRelocation(pauseStart);
          };
    } finally {
      safepoint.resumeMutators();
    }
    lastCollection = report.thenAccept(log);
  }

  private CollectionReport copyInParallel(long pauseStart) {
    int usedWords = epoch.usedWords();
    int start = config.halfStart(collections);
    Space survivors = new Space(start, config.halfWords());
    ParallelCopy copy = new ParallelCopy(memory, config, survivors);
    Census live = workers.start(copy::work).join().stream().reduce(Census.EMPTY, Census::plus);
    int edenStart = start + survivors.claimedWords();
    epoch = new Epoch(memory, config, survivors, LiveSet.EMPTY, live.words(), edenStart);
    return new CollectionReport(
        collections,
        CollectionKind.PARALLEL,
        usedWords,
        live.words(),
        live.objects(),
        0,
        since(pauseStart));
  }

  private CompletableFuture<CollectionReport> startRelocation(long pauseStart) {
    int number = collections;
    int usedWords = epoch.usedWords();
    int start = config.halfStart(number);
    LiveSet live = LiveSet.mark(memory, config.roots());
    int reserve = config.copyReserve(live.words());
    Epoch next =
        new Epoch(memory, config, new Space(start, reserve), live, live.words(), start + reserve);
    epoch = next;
    Duration pause = since(pauseStart);
    return workers
        .start(new ConcurrentRelocation(memory, config, live, next)::work)
        .thenApply(
            byWorker ->
                new CollectionReport(
                    number,
                    CollectionKind.CONCURRENT,
                    usedWords,
                    live.words(),
                    live.size(),
                    live.size() - byWorker.stream().mapToInt(Integer::intValue).sum(),
                    pause));
  }

  private static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }

  /** Waits for a concurrent collection to end, and stops the workers. */
  synchronized void shutDown() {
    try {
      lastCollection.join();
    } finally {
      workers.shutDown();
    }
  }
}
