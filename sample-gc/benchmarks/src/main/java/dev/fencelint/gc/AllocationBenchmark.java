package dev.fencelint.gc;

import dev.fencelint.bench.Workload;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Allocates four-word objects that die at once. The collections that follow are included. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class AllocationBenchmark implements Workload {
  private static final int OBJECTS = 1 << 20;
  private static final int MAX_THREADS = 16;
  private static final int ROOTS_PER_THREAD = 16;

  private final Heap heap =
      new Heap(
          new HeapConfig(
              1 << 21,
              4096,
              MAX_THREADS * ROOTS_PER_THREAD,
              MAX_THREADS,
              1,
              CollectionKind.PARALLEL),
          report -> {});
  private final ThreadLocal<Root> roots = ThreadLocal.withInitial(this::rootOnOwnCacheLine);

  private synchronized Root rootOnOwnCacheLine() {
    for (int padding = 1; padding < ROOTS_PER_THREAD; padding++) {
      heap.newRoot();
    }
    return heap.newRoot();
  }

  // Attached for one batch only: a thread that JMH holds between batches would block every pause.
  @Benchmark
  @OperationsPerInvocation(OBJECTS)
  @Override
  public void run() {
    Root root = roots.get();
    try (Mutator mutator = heap.attach()) {
      for (int i = 0; i < OBJECTS; i++) {
        mutator.allocate(root, 1, 2);
      }
    }
  }

  @Override
  public int objects() {
    return OBJECTS;
  }

  @TearDown
  public void close() {
    heap.close();
  }
}
