package dev.fencelint.explorer.report;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.memory.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The cycles of a run in {@code po}, {@code rf}, {@code co} and {@code fr}. A run without one is a
 * plain interleaving, and every axiom of the model forbids some kind of them.
 */
final class Cycles {
  private record Edge(Event to, int cost) {}

  private record Reached(Event event, int cost, @Nullable Reached from) {}

  private final Map<Event, List<Edge>> successors = new HashMap<>();
  private final Map<Event, List<Edge>> predecessors = new HashMap<>();
  private final List<Event> events;

  /** {@code events} are all those of a run, in the order of execution. */
  Cycles(List<Event> events) {
    this.events = events;
    Map<Integer, Event> last = new HashMap<>();
    for (Event event : events) {
      link(last.put(event.thread, event), event, 0);
      // A chain of rf between atomic accesses is cheapest: it is what was meant to order the rest.
      link(event.source, event, event.shownMode().isPlain() ? 8 : 1);
      link(event, event.overwriter(), event.shownMode().isPlain() ? 8 : 3);
    }
  }

  private void link(@Nullable Event from, @Nullable Event to, int cost) {
    if (from != null && to != null) {
      successors.computeIfAbsent(from, event -> new ArrayList<>(3)).add(new Edge(to, cost));
      predecessors.computeIfAbsent(to, event -> new ArrayList<>(3)).add(new Edge(from, cost));
    }
  }

  /** The strongly connected components of more than one event, each in the order of execution. */
  List<List<Event>> components() {
    List<List<Event>> components = new ArrayList<>();
    Set<Event> placed = new HashSet<>();
    // Only an access that passed over a write has an edge to an earlier event.
    for (Event event : events) {
      if (event.passedOver && !placed.contains(event)) {
        Set<Event> component = reachable(event, successors);
        component.retainAll(reachable(event, predecessors));
        placed.addAll(component);
        if (component.size() > 1) {
          components.add(events.stream().filter(component::contains).toList());
        }
      }
    }
    return components;
  }

  private static Set<Event> reachable(Event start, Map<Event, List<Edge>> edges) {
    Set<Event> reached = new HashSet<>(List.of(start));
    Deque<Event> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      for (Edge edge : edges.getOrDefault(pending.remove(), List.of())) {
        if (reached.add(edge.to())) {
          pending.add(edge.to());
        }
      }
    }
    return reached;
  }

  /**
   * The cheapest cycle from an access through the write that it passed over, or none. Of each
   * stretch of program order it has the two ends and the fences.
   */
  List<Event> through(Event access) {
    Queue<Reached> pending =
        new PriorityQueue<>(
            Comparator.comparingInt(Reached::cost).thenComparingInt(step -> step.event().time));
    pending.add(new Reached(requireNonNull(access.overwriter()), 0, null));
    Set<Event> done = new HashSet<>();
    while (!pending.isEmpty()) {
      Reached step = pending.remove();
      if (step.event() == access) {
        return corners(step);
      }
      if (done.add(step.event())) {
        for (Edge edge : successors.getOrDefault(step.event(), List.of())) {
          // The JDK's accesses and the JVM's signals are not for the user to change.
          int toll = edge.cost() > 0 && !Words.isUsers(edge.to()) ? 2 : 0;
          pending.add(new Reached(edge.to(), step.cost() + edge.cost() + toll, step));
        }
      }
    }
    return List.of();
  }

  private static List<Event> corners(Reached end) {
    List<Event> corners = new ArrayList<>();
    Reached later = null;
    for (Reached step = end; step != null; later = step, step = step.from()) {
      Reached earlier = step.from();
      if (later == null
          || earlier == null
          || step.event().isFence()
          || earlier.cost() != later.cost()) {
        corners.add(step.event());
      }
    }
    return corners;
  }
}
