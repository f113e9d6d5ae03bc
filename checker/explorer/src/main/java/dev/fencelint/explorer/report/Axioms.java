package dev.fencelint.explorer.report;

import dev.fencelint.explorer.classes.CannotRun;
import dev.fencelint.explorer.memory.Event;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.vm.Run;
import dev.fencelint.model.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Asks the model about a run, independently of the views that the run was made with. */
public final class Axioms {
  /** The most events that may lie on one knot of cycles. Judging takes time cubic in this. */
  public static final int MAX_TANGLED_EVENTS = 3_000;

  private Axioms() {}

  /** Whether the model allows the run. */
  public static boolean allow(Run run) {
    for (List<Event> component : new Cycles(run.memory.graph.events()).components()) {
      List<Event> events = Words.contended(component);
      if (events.size() > MAX_TANGLED_EVENTS) {
        throw new CannotRun(
            String.format(
                Locale.ROOT,
                "a run failed, but its reordering spans more than the %,d accesses that can be"
                    + " checked against the model; make the test smaller",
                MAX_TANGLED_EVENTS));
      }
      if (!allow(new Excerpt(events, variable -> "v"), Map.of())) {
        return false;
      }
    }
    return true;
  }

  /**
   * The weakest modes with which the model forbids a cycle, for the accesses that must change. It
   * leaves plain accesses alone if it can, and those of the JDK if the user's suffice.
   */
  static Map<Event, Mode> forbidding(List<Event> cycle) {
    Excerpt excerpt = new Excerpt(cycle, variable -> "v");
    List<Event> accesses = excerpt.events.stream().filter(Words::isData).toList();
    List<Event> users = accesses.stream().filter(Words::isUsers).toList();
    List<Event> atomic = users.stream().filter(event -> !event.mode.isPlain()).toList();
    for (List<Event> changeable : List.of(atomic, users, accesses)) {
      Map<Event, Mode> modes = new LinkedHashMap<>();
      changeable.forEach(event -> modes.put(event, event.mode.ladder().get(Mode.RUNGS - 1)));
      if (!allow(excerpt, modes)) {
        // What is relaxed last keeps its ordering, and an update costs more to strengthen.
        changeable.stream()
            .sorted(
                Comparator.comparing(
                    event -> event.source == null || !(event.isWrite() || event.isFailedCas)))
            .forEach(event -> relax(event, excerpt, modes));
        modes.entrySet().removeIf(entry -> entry.getValue().equals(entry.getKey().mode));
        return modes;
      }
    }
    return Map.of();
  }

  private static void relax(Event event, Excerpt excerpt, Map<Event, Mode> modes) {
    for (Mode mode : event.mode.ladder()) {
      if (mode.includes(event.mode)) {
        modes.put(event, mode);
        if (!allow(excerpt, modes)) {
          return;
        }
      }
    }
  }

  private static boolean allow(Excerpt excerpt, Map<Event, Mode> modes) {
    return excerpt.judge(event -> modes.getOrDefault(event, event.mode)) instanceof Verdict.Allowed;
  }
}
