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

/**
 * One worker relocates a marked ring of five-word objects, and heals the two slots of each. Nothing
 * writes to the originals, so every run can start from the same ones.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class RelocationBenchmark implements Workload {
  private static final int OBJECTS = 1 << 12;
  private static final long HEADER = Header.of(2, 2);
  private static final int WORDS = OBJECTS * Header.size(HEADER);

  private final HeapConfig config = new HeapConfig(WORDS, 4096, 1, 1, 1, CollectionKind.CONCURRENT);
  private final Memory memory = new Memory(config.totalWords());
  private final LiveSet live;

  public RelocationBenchmark() {
    for (int i = 0; i < OBJECTS; i++) {
      memory.format(original(i), HEADER);
      memory.write(Header.slot(original(i), 0), original(i + 1));
      memory.write(Header.slot(original(i), 1), original(i - 1));
    }
    memory.write(Root.slotOf(0), original(0));
    live = LiveSet.mark(memory, 1);
  }

  private int original(int index) {
    return config.halfStart(0) + Math.floorMod(index, OBJECTS) * Header.size(HEADER);
  }

  @Benchmark
  @OperationsPerInvocation(OBJECTS)
  @Override
  public void run() {
    memory.write(Root.slotOf(0), original(0));
    Space survivors = new Space(config.halfStart(1), config.halfWords());
    Epoch epoch = new Epoch(memory, config, survivors, live, WORDS, config.totalWords());
    int relocated = new ConcurrentRelocation(memory, config, live, epoch).work(0);
    if (relocated != OBJECTS) {
      throw new IllegalStateException("relocated " + relocated + " of " + OBJECTS + " objects");
    }
  }

  @Override
  public int objects() {
    return OBJECTS;
  }
}
