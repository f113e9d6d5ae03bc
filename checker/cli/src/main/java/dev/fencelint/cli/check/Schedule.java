package dev.fencelint.cli.check;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import dev.fencelint.cli.source.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Hands each file of some batches to exactly one thread.
 *
 * <p>A thread gets a stretch of neighbouring files, which tend to refer to the same others, so that
 * few files are attributed by more than one thread.
 */
final class Schedule {
  // A thread that joins a batch must parse all of it, which a small remainder does not repay.
  private static final int FILES_PARSED_FOR_ONE_CHECKED = 8;

  private final Deque<Batches.Batch> waiting = new ArrayDeque<>();
  private final List<Share> shares = new ArrayList<>();

  /** One thread's part of a batch. */
  final class Share {
    private final Batches.Batch batch;
    private final Deque<SourceFile> files = new ArrayDeque<>();

    private Share(Batches.Batch batch) {
      this.batch = batch;
    }

    Batches.Batch batch() {
      return batch;
    }

    /** Empty once every file of the batch has been handed out. */
    Optional<SourceFile> next() {
      synchronized (Schedule.this) {
        if (files.isEmpty()) {
          shares.stream()
              .filter(other -> other.batch.equals(batch))
              .max(comparingInt(other -> other.files.size()))
              .ifPresent(this::takeHalfOf);
        }
        return Optional.ofNullable(files.poll());
      }
    }

    private void takeHalfOf(Share other) {
      for (int left = (other.files.size() + 1) / 2; left > 0; left--) {
        files.addFirst(other.files.removeLast());
      }
    }

    private boolean isWorthJoining() {
      return files.size() > 1
          && files.size() * FILES_PARSED_FOR_ONE_CHECKED >= batch.visible().size();
    }
  }

  Schedule(List<Batches.Batch> batches) {
    batches.stream()
        .sorted(comparingLong(batch -> -Workers.chars(batch.checked())))
        .forEach(waiting::add);
  }

  /** The largest batch that no thread has, or else part of one that another thread has. */
  synchronized Optional<Share> nextShare() {
    Batches.Batch batch = waiting.poll();
    if (batch != null) {
      Share whole = open(batch);
      whole.files.addAll(batch.checked());
      return Optional.of(whole);
    }
    Optional<Share> longest =
        shares.stream().filter(Share::isWorthJoining).max(comparingInt(each -> each.files.size()));
    return longest.map(
        other -> {
          Share half = open(other.batch);
          half.takeHalfOf(other);
          return half;
        });
  }

  private Share open(Batches.Batch batch) {
    Share share = new Share(batch);
    shares.add(share);
    return share;
  }
}
