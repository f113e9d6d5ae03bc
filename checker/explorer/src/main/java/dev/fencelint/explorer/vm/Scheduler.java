package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.memory.Choices;
import dev.fencelint.explorer.memory.HeapObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which thread runs, and keeps the run's clock. Left to itself it lets a thread run until
 * it blocks, gives way or has had a long turn, and then takes the next in a ring.
 */
public final class Scheduler {
  /** The rounds of loops that make a turn, and that make the turn of a thread that persists. */
  private static final int TURN = 100;

  private static final int LONG_TURN = 5_000;

  /** A sleep ends, and a timeout fires, after so many rounds of loops that keep others busy. */
  private static final int PATIENCE_OF_SLEEP = 10_000;

  private static final int PATIENCE_OF_TIMEOUT = 200_000;

  private static final long START_NANOS = 1_000_000_000_000L;
  private static final long TICK_NANOS = 1_000;
  private static final long LONGEST_TICK_NANOS = 1_000_000_000;

  private final List<VmThread> threads = new ArrayList<>();
  private final List<VmThread> ready = new ArrayList<>();
  private final Choices choices;
  private VmThread current;
  private int turns;
  private int roundsLeft = TURN;
  private boolean persists;
  private int roundsSinceTimeout;
  private long now = START_NANOS;
  private long aloneSince = START_NANOS;

  private int usersPoints;

  boolean isFrozen;

  Scheduler(VmThread main, Choices choices) {
    this.choices = choices;
    current = main;
    threads.add(main);
  }

  public List<VmThread> threads() {
    return threads;
  }

  /** How often a thread could have been preempted in the user's own code. */
  public int usersPoints() {
    return usersPoints;
  }

  VmThread current() {
    return current;
  }

  /** Blocks the current thread, once the instruction or the native method is over. */
  public void block(
      Wait.Reason reason, @Nullable HeapObject subject, long nanos, BooleanSupplier isOver) {
    long deadline = nanos >= Wait.FOREVER - now ? Wait.FOREVER : now + nanos;
    current.backedOff |= deadline != Wait.FOREVER;
    current.waiting = new Wait(reason, subject, isOver, deadline);
  }

  /** The current thread has nothing to do until another has run. */
  public void giveWay() {
    roundsSinceTimeout += persists ? 0 : 4;
    current.givesWay = true;
    current.backedOff = true;
  }

  /** Counts a round of a loop, and tells whether that ends the thread's turn. */
  boolean endsTurn() {
    roundsSinceTimeout += persists ? 0 : 1;
    return --roundsLeft <= 0;
  }

  /** Reads the clock. It speeds up for a thread that waits for it while no other can run. */
  public long nanoTime() {
    current.effects++;
    findOthersReady();
    if (!ready.isEmpty()) {
      aloneSince = now;
    }
    now += Math.min(Math.max(TICK_NANOS, (now - aloneSince) / 64), LONGEST_TICK_NANOS);
    return now;
  }

  /** Null if the run is over. */
  @Nullable VmThread next() {
    boolean givesWay = current.givesWay;
    current.givesWay = false;
    if (current.waiting == null && !current.hasEnded) {
      boolean alone = isFrozen || threads.size() == 1;
      if (alone && roundsLeft <= 0) {
        roundsLeft = LONG_TURN;
      }
      if (alone || !leaves(givesWay)) {
        return current;
      }
      findOthersReady();
      return ready.isEmpty() ? current : pick();
    }
    if (current.hasEnded && onlyDaemonsLive()) {
      return null;
    }
    while (true) {
      findOthersReady();
      if (isReady(current)) {
        ready.add(current);
      }
      if (!ready.isEmpty()) {
        return pick();
      }
      if (!timeOut(false)) {
        return null;
      }
    }
  }

  private boolean onlyDaemonsLive() {
    for (VmThread thread : threads) {
      if (!thread.hasEnded && !thread.isDaemon) {
        return false;
      }
    }
    return true;
  }

  private boolean leaves(boolean givesWay) {
    // Not only at the end of a turn, which threads that keep preempting each other never reach.
    if (roundsSinceTimeout > PATIENCE_OF_SLEEP) {
      timeOut(roundsSinceTimeout < PATIENCE_OF_TIMEOUT);
    }
    if (roundsLeft <= 0) {
      roundsLeft = TURN;
      persists = false;
      return true;
    }
    if (givesWay && !persists) {
      persists = ask(Choices.Question.PERSIST, 2) == 1;
      roundsLeft = persists ? LONG_TURN : roundsLeft - 1;
      return !persists;
    }
    current.wasInJdk = !current.site().isUsers();
    usersPoints += current.wasInJdk ? 0 : 1;
    boolean isPreempted = ask(Choices.Question.PREEMPT, 2) == 1;
    if (isPreempted && !current.events.isEmpty()) {
      current.events.get(current.events.size() - 1).precedesPreemption = true;
    }
    return isPreempted;
  }

  private int ask(Choices.Question question, int options) {
    int answer = choices.choose(question, current, options);
    current.points++;
    return answer;
  }

  private VmThread pick() {
    current = ready.get(ready.size() == 1 ? 0 : ask(Choices.Question.PICK, ready.size()));
    current.waiting = null;
    persists = false;
    // Turns of one length could keep two threads that back off from each other in step for ever.
    roundsLeft = TURN + Integer.remainderUnsigned(++turns * 0x9E3779B9, 37);
    return current;
  }

  private void findOthersReady() {
    ready.clear();
    for (int step = 1; step < threads.size(); step++) {
      VmThread thread = threads.get((current.id + step) % threads.size());
      if (isReady(thread)) {
        ready.add(thread);
      }
    }
  }

  /** Whether it could run now. */
  public boolean isReady(VmThread thread) {
    Wait wait = thread.waiting;
    return !thread.hasEnded
        && (wait == null || wait.deadline() <= now || wait.isOver().getAsBoolean());
  }

  /** Moves the clock to the next deadline, and tells whether there was one. */
  private boolean timeOut(boolean onlyForSleep) {
    long earliest = Wait.FOREVER;
    boolean sleeps = false;
    for (VmThread thread : threads) {
      Wait wait = thread.waiting;
      if (wait != null && wait.deadline() > now && wait.deadline() < earliest) {
        earliest = wait.deadline();
        sleeps = wait.reason() == Wait.Reason.SLEEP;
      }
    }
    if (earliest == Wait.FOREVER || (onlyForSleep && !sleeps) || stuck().isEmpty()) {
      return false;
    }
    now = earliest;
    aloneSince = now;
    roundsSinceTimeout = 0;
    return true;
  }

  /** The threads that have not ended, or none if the test need not wait for any of them. */
  List<VmThread> stuck() {
    if (onlyDaemonsLive()) {
      return List.of();
    }
    List<VmThread> live = threads.stream().filter(t -> !t.hasEnded && !t.isIdleWorker()).toList();
    return live.stream().allMatch(thread -> thread.isDaemon) ? List.of() : live;
  }
}
