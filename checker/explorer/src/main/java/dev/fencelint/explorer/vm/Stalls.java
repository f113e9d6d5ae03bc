package dev.fencelint.explorer.vm;

import dev.fencelint.explorer.memory.Graph;
import java.util.List;

/**
 * Notices the endless waits that {@link Spins} cannot, because their state never repeats: loops
 * that count their rounds or draw their pauses. It gives up on them once every thread that could
 * run has only been backing off for very long, and no thread has heard anything from another.
 */
public final class Stalls {
  /** How many events that takes. The run would be refused as too long soon afterwards. */
  public static final int PATIENCE = Graph.MAX_EVENTS / 10 * 9;

  /** Enough to see again a stall that is already known. */
  public static final int SHORT_PATIENCE = 5_000;

  private static final int FEWEST_ROUNDS = 10;

  private final Graph graph;
  private final Scheduler scheduler;
  private final int patience;

  Stalls(Graph graph, Scheduler scheduler, int patience) {
    this.graph = graph;
    this.scheduler = scheduler;
    this.patience = patience;
  }

  /** Called when an open-ended loop of the user's comes round after backing off. */
  void comeRound(VmThread thread) {
    thread.backedOff = false;
    thread.idleRounds = thread.lastIdleRound < graph.lastNews() ? 1 : thread.idleRounds + 1;
    thread.lastIdleRound = graph.size();
    if (graph.size() - graph.lastNews() < patience) {
      return;
    }
    List<VmThread> active = scheduler.threads().stream().filter(this::couldRun).toList();
    if (active.stream().allMatch(this::isIdle)) {
      active.forEach(Stalls::stop);
    }
  }

  private boolean couldRun(VmThread thread) {
    return scheduler.isReady(thread)
        || (thread.waiting != null && thread.waiting.deadline() != Wait.FOREVER);
  }

  private boolean isIdle(VmThread thread) {
    return thread.idleRounds >= FEWEST_ROUNDS && graph.size() - thread.lastIdleRound < patience / 2;
  }

  private static void stop(VmThread thread) {
    thread.isHoisted = false;
    thread.hasStalled = true;
    thread.waiting = new Wait(Wait.Reason.SPIN, null, () -> false, Wait.FOREVER);
  }
}
