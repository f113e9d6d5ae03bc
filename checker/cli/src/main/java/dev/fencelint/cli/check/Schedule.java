package dev.fencelint.cli.check;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import dev.fencelint.cli.source.SourceFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Hands each file of some batches to exactly one thread.
 *
 * <p>A thread gets a stretch of neighbouring files, which tend to refer to the same others, so that
 * few graphs are built by more than one thread.
 */
final class Schedule {
  // Of trees, symbols and the engine's graphs, as measured on java.base.
  private static final long HEAP_BYTES_PER_CHAR = 12;

  private final long heapBytes;
  private final Deque<BatchTask> waiting = new ArrayDeque<>();
  private final List<Share> shares = new ArrayList<>();

  /** One thread's part of a batch. */
  final class Share implements AutoCloseable {
    private final BatchTask task;
    private final Deque<SourceFile> files = new ArrayDeque<>();

    private Share(BatchTask task) {
      this.task = task;
    }

    BatchTask task() {
      return task;
    }

    /** Empty once every file of the batch has been handed out. */
    Optional<SourceFile> next() {
      synchronized (Schedule.this) {
        if (files.isEmpty()) {
          shares.stream()
              .filter(other -> other.task.equals(task))
              .max(comparingInt(other -> other.files.size()))
              .ifPresent(this::takeHalfOf);
        }
        return Optional.ofNullable(files.poll());
      }
    }

    @Override
    public void close() throws IOException {
      synchronized (Schedule.this) {
        shares.remove(this);
        Schedule.this.notifyAll();
        if (shares.stream().noneMatch(other -> other.task.equals(task))) {
          task.close();
        }
      }
    }

    private void takeHalfOf(Share other) {
      for (int left = (other.files.size() + 1) / 2; left > 0; left--) {
        files.addFirst(other.files.removeLast());
      }
    }
  }

  /** Batches run side by side only as far as the heap has room for them. */
  Schedule(List<BatchTask> tasks, long heapBytes) {
    this.heapBytes = heapBytes;
    tasks.stream()
        .sorted(comparingLong(task -> -Workers.chars(task.batch().checked())))
        .forEach(waiting::add);
  }

  /**
   * The largest batch that no thread has, or else part of one that another thread has. Empty when
   * no work is left.
   */
  synchronized Optional<Share> nextShare() throws InterruptedIOException {
    while (true) {
      BatchTask next = waiting.peek();
      if (next != null && hasRoomFor(next)) {
        Share whole = open(waiting.remove());
        whole.files.addAll(next.batch().checked());
        return Optional.of(whole);
      }
      Share longest = shares.stream().max(comparingInt(each -> each.files.size())).orElse(null);
      if (longest != null && longest.files.size() > 1) {
        Share half = open(longest.task);
        half.takeHalfOf(longest);
        return Optional.of(half);
      } else if (next == null) {
        return Optional.empty();
      }
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
    }
  }

  private boolean hasRoomFor(BatchTask next) {
    long chars =
        Stream.concat(shares.stream().map(Share::task).distinct(), Stream.of(next))
            .mapToLong(task -> Workers.chars(task.batch().visible()))
            .sum();
    return shares.isEmpty() || chars * HEAP_BYTES_PER_CHAR <= heapBytes;
  }

  private Share open(BatchTask task) {
    Share share = new Share(task);
    shares.add(share);
    return share;
  }
}
