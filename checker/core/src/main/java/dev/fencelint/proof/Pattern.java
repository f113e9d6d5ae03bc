package dev.fencelint.proof;

import dev.fencelint.facts.Site;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.model.Model;
import dev.fencelint.model.Verdict;
import dev.fencelint.proof.Step.Barrier;
import dev.fencelint.proof.Step.MemoryAccess;
import dev.fencelint.protocols.Scenario;
import dev.fencelint.protocols.Scenario.Action;
import dev.fencelint.protocols.Scenario.Actor;
import dev.fencelint.protocols.Scenario.Part;
import dev.fencelint.protocols.Scenario.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The accesses and fences of a scenario, as the code has them or as a fix would leave them. */
public final class Pattern {
  private final Scenario scenario;
  private final List<List<Step>> threads;

  private Pattern(Scenario scenario, List<List<Step>> threads) {
    this.scenario = scenario;
    this.threads = threads;
  }

  public static Pattern of(Scenario scenario) {
    return new Pattern(
        scenario, scenario.threads().stream().map(actor -> steps(scenario, actor)).toList());
  }

  public Scenario scenario() {
    return scenario;
  }

  /** Whether the model rules out the failing execution. */
  public boolean isForbiddenBy(Model model) {
    return model.check(Litmus.of(this)) instanceof Verdict.Forbidden;
  }

  /** Gives the matching accesses another mode, in whichever threads run them. */
  public Pattern withMode(Predicate<Site> wanted, UnaryOperator<AccessMode> change) {
    UnaryOperator<Step> each =
        step ->
            step instanceof MemoryAccess touch && touch.action().access().filter(wanted).isPresent()
                ? new MemoryAccess(touch.action(), change.apply(touch.mode()), true)
                : step;
    return new Pattern(
        scenario, threads.stream().map(thread -> thread.stream().map(each).toList()).toList());
  }

  /** Adds a fence between the two accesses of a thread. */
  public Pattern withFence(int thread, FenceKind kind) {
    return with(thread, steps -> steps.add(steps.size() - 1, new Barrier(kind, Optional.empty())));
  }

  public Pattern withoutFence(int thread, Node fence) {
    return with(
        thread,
        steps ->
            steps.removeIf(
                step -> step instanceof Barrier it && it.node().equals(Optional.of(fence))));
  }

  /** Moves the last access of a thread to its start. */
  public Pattern withLastFirst(int thread) {
    return with(thread, steps -> Collections.rotate(steps, 1));
  }

  /** Leaves a thread its first access alone, and drops the threads that matter no more. */
  public Pattern withOneLoad(int thread, AccessMode mode) {
    MemoryAccess first = (MemoryAccess) threads.get(thread).get(0);
    List<List<Step>> kept = new ArrayList<>(threads.subList(0, thread));
    kept.add(List.of(new MemoryAccess(first.action(), mode, true)));
    return new Pattern(scenario, List.copyOf(kept));
  }

  List<List<Step>> threads() {
    return threads;
  }

  private Pattern with(int thread, Consumer<List<Step>> change) {
    List<Step> steps = new ArrayList<>(threads.get(thread));
    change.accept(steps);
    List<List<Step>> changed = new ArrayList<>(threads);
    changed.set(thread, List.copyOf(steps));
    return new Pattern(scenario, List.copyOf(changed));
  }

  private static List<Step> steps(Scenario scenario, Actor actor) {
    List<Step> steps = new ArrayList<>();
    for (Action action : actor.actions()) {
      AccessMode mode =
          action
              .access()
              .map(site -> site.access().mode())
              .orElseGet(() -> assumed(scenario, actor, action));
      steps.add(new MemoryAccess(action, mode, false));
    }
    for (Node node : actor.path()) {
      if (node.event() instanceof Fence fence) {
        steps.add(steps.size() - 1, new Barrier(fence.kind(), Optional.of(node)));
      }
    }
    return List.copyOf(steps);
  }

  /**
   * A thread that is wholly out of view gets the weakest modes that are right, so that the blame is
   * not its own, and a fix does not lean on more. Other unseen accesses are plain.
   */
  private static AccessMode assumed(Scenario scenario, Actor actor, Action action) {
    boolean writes = action.act().writes();
    Order order = Order.PLAIN;
    if (isLibraryHandover(action) || (actor.isUnseen() && scenario.shape() == Shape.HANDSHAKE)) {
      order = Order.VOLATILE;
    } else if (actor.isUnseen() && action.part() != Part.DATA) {
      order = writes ? Order.RELEASE : Order.ACQUIRE;
    }
    return writes ? AccessMode.store(order) : AccessMode.load(order);
  }

  /** Whether it is a call, such as a concurrent queue's, that orders what it passes on. */
  static boolean isLibraryHandover(Action action) {
    return action.site().isPresent()
        && action.site().get().node().event() instanceof Call call
        && (action.act().writes() ? call.role().sends() : call.role().receives());
  }
}
