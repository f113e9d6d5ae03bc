package dev.fencelint.gc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

// The seeds fix the programs but not the schedules, so shrinking a failure would mislead.
@PropertyDefaults(tries = 15, shrinking = ShrinkingMode.OFF)
class CollectorPropertiesTest {
  private static final int BUFFER_WORDS = 64;

  @Property(seed = "8263107")
  void graphsKeepShapeIdentityAndPayloadAndGarbageGoes(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 4) int mutators,
      @ForAll @IntRange(min = 1, max = 4) int workers,
      @ForAll CollectionKind whenFull) {
    int capacity = mutators * (ModelledGraph.MAX_LIVE_WORDS + 2 * BUFFER_WORDS);
    int roots = mutators * ModelledGraph.ROOTS;
    List<CollectionReport> log = new CopyOnWriteArrayList<>();
    List<ModelledGraph> graphs;
    try (Heap heap =
        new Heap(
            new HeapConfig(capacity, BUFFER_WORDS, roots, mutators, workers, whenFull), log::add)) {
      graphs =
          IntStream.range(0, mutators).mapToObj(i -> new ModelledGraph(heap, seed + i)).toList();
      Race.run(
          mutators,
          thread -> {
            Random random = new Random(seed - thread);
            try (Mutator mutator = heap.attach()) {
              for (int round = 0; round < 12; round++) {
                graphs.get(thread).mutate(mutator, 1500);
                mutator.collect(anyKind(random));
                graphs.get(thread).mutate(mutator, 100);
                graphs.get(thread).verify(mutator);
              }
            }
          });
      try (Mutator mutator = heap.attach()) {
        mutator.collect(CollectionKind.CONCURRENT);
        mutator.collect(CollectionKind.PARALLEL);
        graphs.forEach(graph -> graph.verify(mutator));
      }
    }

    Census live = graphs.stream().map(ModelledGraph::census).reduce(Census.EMPTY, Census::plus);
    assertThat(log.subList(log.size() - 2, log.size()))
        .extracting(report -> new Census(report.liveObjects(), report.liveWords()))
        .containsExactly(live, live);
    assertThat(log.stream().mapToLong(report -> report.usedWords() - report.liveWords()).sum())
        .as("words reclaimed and reused")
        .isGreaterThan(5L * capacity);
  }

  /** Each thread owns a field and a payload word of every object, so all race for its one copy. */
  @Property(seed = "8272138")
  void noWriteToASharedObjectIsLost(
      @ForAll long seed,
      @ForAll @IntRange(min = 2, max = 3) int mutators,
      @ForAll @IntRange(min = 1, max = 3) int workers) {
    int objects = 200;
    int rounds = 20;
    HeapConfig config =
        new HeapConfig(
            6000, BUFFER_WORDS, objects + mutators, mutators, workers, CollectionKind.CONCURRENT);
    try (Heap heap = new Heap(config, report -> {})) {
      List<Root> shared = Stream.generate(heap::newRoot).limit(objects).toList();
      try (Mutator mutator = heap.attach()) {
        shared.forEach(object -> mutator.allocate(object, mutators, mutators));
      }
      Race.run(
          mutators,
          thread -> {
            Random random = new Random(seed + thread);
            Root box = heap.newRoot();
            try (Mutator mutator = heap.attach()) {
              for (int round = 0; round < rounds; round++) {
                mutator.collect(anyKind(random));
                for (Root object : shared) {
                  assertThat(mutator.readPayload(object, thread)).isEqualTo(round);
                  mutator.writePayload(object, thread, round + 1);
                  // Every other store overwrites a slot that this thread has not healed.
                  if (round % 2 == 1) {
                    mutator.load(box, object, thread);
                    assertThat(mutator.readPayload(box, 0)).isEqualTo(round);
                  }
                  mutator.allocate(box, 0, 1);
                  mutator.writePayload(box, 0, round + 1);
                  mutator.store(object, thread, box);
                }
              }
            }
          });
    }
  }

  /** The worst case for the copy reserve: a heap that is all alive, in objects that pack badly. */
  @Property(seed = "8255796")
  void aFullHeapSurvivesEveryCollection(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 4) int workers,
      @ForAll CollectionKind whenFull) {
    Random random = new Random(seed);
    HeapConfig config = new HeapConfig(4096, BUFFER_WORDS, 2, 1, workers, whenFull);
    try (Heap heap = new Heap(config, report -> {});
        Mutator mutator = heap.attach()) {
      NumberedList list = new NumberedList(heap, mutator);
      list.growUntilFull(() -> 1 + random.nextInt(config.maxObjectWords() - 2));
      for (int i = 0; i < 6; i++) {
        mutator.collect(anyKind(random));
        list.assertIntact();
      }
    }
  }

  private static CollectionKind anyKind(Random random) {
    return random.nextBoolean() ? CollectionKind.PARALLEL : CollectionKind.CONCURRENT;
  }
}
