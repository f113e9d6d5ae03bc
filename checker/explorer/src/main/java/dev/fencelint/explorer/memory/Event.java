package dev.fencelint.explorer.memory;

import dev.fencelint.explorer.classes.Insn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One access or fence of a run: a node of its execution graph. */
public final class Event {
  public final int thread;

  /** When it was executed, counted across all threads. A variable's initial write has 0. */
  public final int time;

  /** Null for a fence. */
  public final @Nullable Variable variable;

  public final Mode mode;

  /**
   * The mode in the code, where {@link #mode} is stronger. A fence that is not in the code has
   * none.
   */
  public @Nullable Mode written;

  /** The write that it read. */
  public @Nullable Event source;

  /** The value that it wrote. */
  public long value;

  /** A write's neighbours in the coherence order. */
  public @Nullable Event older;

  public @Nullable Event newer;

  /** Whether it passed over a write that had already been executed. */
  public boolean passedOver;

  /** Whether its thread was stopped after it, although it could have gone on. */
  public boolean precedesPreemption;

  public boolean isFailedCas;
  public boolean failedSpuriously;

  /** The calls that led to it, innermost first; empty unless the run is being traced. */
  public List<Insn> stack = List.of();

  /** What happens before it, without and with what it acquires itself. */
  int[] viewBefore = Views.EMPTY;

  int[] view = Views.EMPTY;

  /** What a reader of this write can acquire. */
  int[] released = Views.EMPTY;

  /** What a volatile reader gets besides: all that earlier volatile writes released. */
  int[] releasedToVolatile = Views.EMPTY;

  /** The list of this write's readers, less those that repeat an earlier one of their thread. */
  @Nullable Event firstReader;

  @Nullable Event nextReader;

  Event(int thread, int time, @Nullable Variable variable, Mode mode) {
    this.thread = thread;
    this.time = time;
    this.variable = variable;
    this.mode = mode;
    written = mode;
  }

  public boolean isFence() {
    return variable == null;
  }

  public boolean isWrite() {
    return variable != null && mode.writes();
  }

  public boolean isInitial() {
    return time == 0;
  }

  /** The write that follows it, or that follows the write which it read. */
  public @Nullable Event overwriter() {
    return isWrite() || source == null ? newer : source.newer;
  }

  public boolean happensBefore(Event other) {
    return thread == other.thread ? time < other.time : Views.covers(other.view, this);
  }

  /** Whether nothing may come between this write and the next, which is an update that read it. */
  boolean isTaken() {
    return newer != null && newer.source == this;
  }

  void addReader(Event reader) {
    for (Event known = firstReader; known != null; known = known.nextReader) {
      if (known.thread == reader.thread && known.mode.read().compareTo(reader.mode.read()) >= 0) {
        return;
      }
    }
    reader.nextReader = firstReader;
    firstReader = reader;
  }

  /** What it wrote, or else what it read. */
  public long lastValue() {
    return isWrite() || source == null ? value : source.value;
  }

  /** The mode that a reader of the code would expect. */
  public Mode shownMode() {
    return written == null ? mode : written;
  }
}
