package dev.fencelint.cli.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ScheduleTest {
  private static final long NO_ROOM = 0;
  private static final long AMPLE = Long.MAX_VALUE;

  @Test
  void everyFileIsHandedOutOnceWhateverTheThreadsAndTheHeap() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<BatchTask> tasks = new ArrayList<>();
      for (int left = random.nextInt(6); left > 0; left--) {
        tasks.add(batchOf(random.nextInt(12)));
      }
      Schedule schedule = new Schedule(tasks, random.nextInt(3_000));
      Queue<SourceFile> handed = new ConcurrentLinkedQueue<>();

      new Workers(1 + random.nextInt(5)).run(() -> drain(schedule, handed));

      assertThat(handed)
          .containsExactlyInAnyOrderElementsOf(
              tasks.stream().flatMap(task -> task.batch().checked().stream()).toList());
    }
  }

  @Test
  void aSecondThreadOpensTheNextLargestBatchIfTheHeapHasRoom() throws Exception {
    BatchTask small = batchOf(2);
    BatchTask large = batchOf(8);
    Schedule schedule = new Schedule(List.of(small, large), AMPLE);

    assertThat(schedule.nextShare().orElseThrow().task()).isSameAs(large);
    assertThat(schedule.nextShare().orElseThrow().task()).isSameAs(small);
  }

  @Test
  void withoutRoomASecondThreadTakesHalfOfTheOpenBatch() throws Exception {
    BatchTask large = batchOf(8);
    Schedule schedule = new Schedule(List.of(batchOf(2), large), NO_ROOM);
    List<SourceFile> files = large.batch().checked();

    assertThat(schedule.nextShare().orElseThrow().next()).contains(files.get(0));
    assertThat(schedule.nextShare().orElseThrow().next()).contains(files.get(4));
  }

  private static void drain(Schedule schedule, Queue<SourceFile> handed) throws IOException {
    for (var next = schedule.nextShare(); next.isPresent(); next = schedule.nextShare()) {
      try (Schedule.Share share = next.get()) {
        for (var file = share.next(); file.isPresent(); file = share.next()) {
          handed.add(file.get());
        }
      }
    }
  }

  private static BatchTask batchOf(int count) {
    List<SourceFile> files =
        IntStream.range(0, count)
            .mapToObj(i -> new SourceFile(Path.of("A" + i + ".java"), "class A" + i + " {}"))
            .toList();
    return new BatchTask(
        new Batches.Batch(files, files, Optional.empty()),
        file -> fail("a schedule reads no option"),
        () -> fail("a schedule parses nothing"));
  }
}
