package dev.fencelint.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One run of a test that ends in its outcome. Initial writes are not events here, so no edge starts
 * at one.
 *
 * @param events one for each instruction, thread by thread
 * @param coherence each variable's writes, oldest first
 * @param sw the synchronises-with edges; either end may be a fence
 */
public record Execution(
    LitmusTest test, List<Event> events, Map<String, List<Position>> coherence, List<Edge> sw) {

  public Execution {
    events = List.copyOf(events);
    coherence =
        coherence.entrySet().stream()
            .collect(
                Collectors.toUnmodifiableMap(Map.Entry::getKey, e -> List.copyOf(e.getValue())));
    sw = List.copyOf(sw);
  }

  public Event event(Position position) {
    return events.stream().filter(e -> e.position().equals(position)).findFirst().orElseThrow();
  }

  /** The writes of {@code variable}, oldest first. */
  public List<Position> writes(String variable) {
    return coherence.getOrDefault(variable, List.of());
  }

  /** From each write to the reads that saw it. */
  public List<Edge> rf() {
    List<Edge> edges = new ArrayList<>();
    for (Event event : events) {
      event
          .read()
          .flatMap(Event.Read::source)
          .ifPresent(source -> edges.add(new Edge(source, event.position())));
    }
    return List.copyOf(edges);
  }

  /** From each write to the next write of its variable. */
  public List<Edge> co() {
    List<Edge> edges = new ArrayList<>();
    for (String variable : test.variables()) {
      List<Position> writes = writes(variable);
      for (int i = 1; i < writes.size(); i++) {
        edges.add(new Edge(writes.get(i - 1), writes.get(i)));
      }
    }
    return List.copyOf(edges);
  }

  /** From each read to the write that replaced the one it saw, unless that is the read itself. */
  public List<Edge> fr() {
    List<Edge> edges = new ArrayList<>();
    for (Event event : events) {
      if (event.read().isPresent() && event.instruction() instanceof Instruction.Access access) {
        List<Position> writes = writes(access.variable());
        int next = event.read().get().source().map(writes::indexOf).orElse(-1) + 1;
        if (next < writes.size() && !writes.get(next).equals(event.position())) {
          edges.add(new Edge(event.position(), writes.get(next)));
        }
      }
    }
    return List.copyOf(edges);
  }
}
