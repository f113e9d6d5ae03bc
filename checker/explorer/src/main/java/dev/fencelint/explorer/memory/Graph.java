package dev.fencelint.explorer.memory;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.classes.Insn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The execution graph of one run. It adds each access in a place that the model allows: as a rule
 * after the newest write of its variable, and after an older one where the {@link Choices} say so.
 */
public final class Graph {
  public static final int MAX_EVENTS = 1_000_000;

  /** How many writes back an access can go. */
  public static final int MAX_AGE = 32;

  private final List<Actor> actors = new ArrayList<>();
  private final List<Event> sharedLate = new ArrayList<>();
  private final Choices choices;
  private final boolean traced;
  private int time;
  private int size;

  /** The time of the latest write that another thread has read, and the size when it did. */
  private int latestHeard;

  private int lastNews;

  Graph(Choices choices, boolean traced) {
    this.choices = choices;
    this.traced = traced;
  }

  /** Every event, in the order of execution. */
  public List<Event> events() {
    return Stream.concat(sharedLate.stream(), actors.stream().flatMap(a -> a.events.stream()))
        .sorted(Comparator.comparingInt(event -> event.time))
        .toList();
  }

  void add(Actor actor) {
    actors.add(actor);
  }

  int tick() {
    return ++time;
  }

  List<Insn> stackOf(Actor actor) {
    return traced ? actor.callers() : List.of();
  }

  /**
   * The write that an access reads or lands just after.
   *
   * @param guaranteed a view that binds this access besides its thread's
   * @param writesAfter whether the access would write if it came after a given write
   */
  Event choose(
      Actor actor, Variable variable, Mode mode, int[] guaranteed, Predicate<Event> writesAfter) {
    Event newest = variable.newest;
    long bit = 1L << actor.id;
    if ((variable.dueTo & bit) != 0) {
      variable.dueTo &= ~bit;
      return newest;
    }
    if (binds(newest, actor, mode, guaranteed)) {
      return newest;
    }
    Choices.Question question =
        mode.reads() ? Choices.Question.STALE_LOAD : Choices.Question.EARLY_STORE;
    int age = choices.choose(question, actor, MAX_AGE);
    Event chosen = newest;
    Event write = newest;
    while (age > 0) {
      boolean last = binds(write, actor, mode, guaranteed);
      if (last || (mode.write() == Order.VOLATILE && isReadVolatilely(write))) {
        break;
      }
      write = requireNonNull(write.older);
      age--;
      if (!(write.isTaken() && writesAfter.test(write))) {
        if (!VolatileOrder.allows(actors, draft(actor, variable, mode, write), write)) {
          break;
        }
        chosen = write;
      }
    }
    return chosen;
  }

  /** A volatile write before this one would synchronise with a read that is already over. */
  private static boolean isReadVolatilely(Event write) {
    if (!write.mode.isVolatile()) {
      return false;
    }
    for (Event reader = write.firstReader; reader != null; reader = reader.nextReader) {
      if (reader.mode.isVolatile()) {
        return true;
      }
    }
    return write.isTaken() && requireNonNull(write.newer).mode.isVolatile();
  }

  /** Whether coherence keeps an access from going back beyond {@code write}. */
  private static boolean binds(Event write, Actor actor, Mode mode, int[] guaranteed) {
    if (write.isInitial()
        || write.thread == actor.id
        || Views.covers(actor.view, write)
        || Views.covers(guaranteed, write)) {
      return true;
    }
    for (Event read = write.firstReader; read != null; read = read.nextReader) {
      if (Views.covers(actor.view, read)
          || Views.covers(guaranteed, read)
          || (read.thread == actor.id && !isLoose(read, actor, mode))) {
        return true;
      }
    }
    return false;
  }

  /** The model's {@code loose}, for an earlier read of the same thread and its next access. */
  private static boolean isLoose(Event read, Actor actor, Mode next) {
    if (read.mode.read().acquires() || read.time < actor.lastAcquireFence) {
      return false;
    }
    return next.writes()
        ? read.mode.isPlain() && next.isPlain() && read.time > actor.lastReleaseFence
        : read.mode.isPlain() || next.isPlain();
  }

  /** The event that an access after {@code previous} would be. */
  private Event draft(Actor actor, Variable variable, Mode mode, Event previous) {
    Event event = new Event(actor.id, time + 1, variable, mode);
    event.viewBefore = actor.view;
    event.view = actor.view;
    if (mode.read().acquires()) {
      event.view = Views.join(event.view, previous.released);
      if (mode.isVolatile() && previous.mode.isVolatile()) {
        event.view = Views.join(event.view, previous.releasedToVolatile);
      }
    }
    return event;
  }

  /** Adds an access that reads {@code previous}, or writes {@code value} just after it, or both. */
  Event access(Actor actor, Variable variable, Mode mode, Event previous, long value) {
    Event event = draft(actor, variable, mode, previous);
    event.passedOver = previous != variable.newest;
    actor.view = event.view;
    if (mode.reads()) {
      event.source = previous;
      if (previous.thread != actor.id && previous.time > latestHeard) {
        latestHeard = previous.time;
        lastNews = size;
      }
      actor.acquirable = Views.join(actor.acquirable, previous.released);
    }
    if (mode.writes()) {
      event.value = value;
      int[] own =
          mode.write().releases() ? Views.with(actor.view, actor.id, event.time) : actor.fenced;
      event.released = mode.reads() ? Views.join(own, previous.released) : own;
      variable.insertAfter(previous, event);
    } else {
      previous.addReader(event);
    }
    return record(actor, event);
  }

  Event fence(Actor actor, Mode mode) {
    Event event = new Event(actor.id, time + 1, null, mode);
    event.viewBefore = actor.view;
    if (mode.reads()) {
      actor.view = Views.join(actor.view, actor.acquirable);
      actor.lastAcquireFence = event.time;
    }
    if (mode.writes()) {
      actor.fenced = Views.with(actor.view, actor.id, event.time);
      actor.lastReleaseFence = event.time;
    }
    if (mode.isVolatile()) {
      actor.fullFences.add(event);
    }
    event.view = actor.view;
    return record(actor, event);
  }

  /** Adds a write that {@code thread} made before its object was shared. */
  void addPast(int thread, Variable variable, PrivateWrite write) {
    Event event = new Event(thread, write.time(), variable, Mode.PLAIN_STORE);
    event.value = write.value();
    event.released = write.released();
    event.stack = write.stack();
    variable.insertAfter(variable.newest, event);
    sharedLate.add(event);
  }

  private Event record(Actor actor, Event event) {
    if (++size > MAX_EVENTS) {
      throw CannotRun.pastLimit(
          MAX_EVENTS, "shared accesses", "an endless loop, or a stress loop that could be short");
    }
    time++;
    actor.points++;
    actor.events.add(event);
    if (event.mode.isVolatile()) {
      actor.ordered.add(event);
    }
    event.stack = stackOf(actor);
    return event;
  }

  /** Its size when a thread last read something new from another. */
  public int lastNews() {
    return lastNews;
  }

  /** How many events it has. */
  public int size() {
    return size;
  }
}
