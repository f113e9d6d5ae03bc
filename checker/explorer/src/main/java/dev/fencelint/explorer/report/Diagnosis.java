package dev.fencelint.explorer.report;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.memory.Event;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.memory.Order;
import dev.fencelint.explorer.memory.Variable;
import dev.fencelint.explorer.vm.Ending;
import dev.fencelint.explorer.vm.Run;
import dev.fencelint.explorer.vm.VmThread;
import dev.fencelint.explorer.vm.Wait;
import dev.fencelint.model.Position;
import dev.fencelint.model.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out why a run failed: which accesses missed which writes, and what would prevent that. */
public final class Diagnosis {
  private static final int MOST_EXPLAINED = 3;
  private static final int MOST_DRAWN = 14;

  /** Beyond this, finding the weakest orderings would take seconds. */
  private static final int LONGEST_CYCLE = 60;

  private final Run run;
  private final List<Event> events;

  /** The accesses that no interleaving explains, each with a cycle through it. */
  private final Map<Event, List<Event>> reordered = new LinkedHashMap<>();

  /** The plain loads that keep a loop spinning. */
  private final List<Event> hoisted = new ArrayList<>();

  private final Set<Event> key = new HashSet<>();
  private final Timeline timeline;
  private final Names names;

  /** {@code run} must have been traced, and must be the machine's last. */
  public Diagnosis(Run run) {
    this.run = run;
    events = run.memory.graph.events();
    Cycles cycles = new Cycles(events);
    for (Event event : events) {
      if (event.passedOver && reordered.size() < MOST_EXPLAINED) {
        List<Event> cycle = cycles.through(event);
        if (!cycle.isEmpty()) {
          reordered.put(event, cycle);
          key.addAll(cycle.size() <= LONGEST_CYCLE ? cycle : List.of(event));
        }
      }
      if (event.failedSpuriously
          || (event.passedOver && Words.isUsers(event) && key.size() < MOST_DRAWN)) {
        key.add(event);
      }
    }
    // A test that gives up waiting for such a thread ends with an exception, and not with a hang.
    (run.ending() instanceof Ending.Hung hung ? hung.threads() : run.scheduler.threads())
        .forEach(this::findHoisted);
    key.addAll(hoisted);
    key.removeIf(event -> event.written == null);
    List.copyOf(key).stream().filter(this::misses).forEach(event -> key.add(missed(event)));
    timeline = new Timeline(events, key);
    names = new Names(run, timeline.shown());
  }

  private void findHoisted(VmThread thread) {
    if (thread.isHoisted && thread.waiting != null && thread.waiting.reason() == Wait.Reason.SPIN) {
      thread.spin.stream()
          .filter(event -> event.mode.equals(Mode.PLAIN_LOAD))
          .filter(e -> !requireNonNull(e.variable).same(e.lastValue(), e.variable.current()))
          .filter(event -> event.overwriter() != null && missed(event).thread != thread.id)
          .limit(MOST_EXPLAINED)
          .forEach(hoisted::add);
    }
  }

  private boolean misses(Event event) {
    return event.passedOver || hoisted.contains(event);
  }

  /** The first write after the access's place that had been executed before it, if any had. */
  private static Event missed(Event access) {
    Event next = requireNonNull(access.overwriter());
    for (Event write = next; write != null; write = write.newer) {
      if (write.time < access.time) {
        return write;
      }
    }
    return next;
  }

  /** {@code runsInOrder} is how many runs without reordering did not fail in this way. */
  public Failure failure(long seed, int runsInOrder) {
    Map<Event, String> remarks = new HashMap<>();
    key.stream()
        .filter(event -> misses(event) && key.contains(missed(event)))
        .forEach(
            event ->
                remarks.put(
                    event,
                    (event.source == null ? "is overwritten by step " : "misses step ")
                        + timeline.step(missed(event))));
    List<String> causes = new ArrayList<>();
    Set<String> remedies = new LinkedHashSet<>();
    reordered.forEach((access, cycle) -> causes.add(cause(access)));
    reordered.values().stream()
        .filter(cycle -> cycle.size() <= LONGEST_CYCLE)
        .reduce((earlier, later) -> later)
        .ifPresent(
            cycle -> Axioms.forbidding(cycle).forEach((e, mode) -> remedies.add(remedy(e, mode))));
    for (Event load : hoisted) {
      causes.add(
          "The plain load of %s at %s may be made once, before its loop. It never sees the write at %s."
              .formatted(variable(load), Words.where(load), Words.where(missed(load))));
      if (reordered.isEmpty()) {
        remedies.add(remedy(load, new Mode(Order.OPAQUE, Order.NONE)));
      }
    }
    boolean needsReordering = !causes.isEmpty();
    if (!needsReordering) {
      timeline.shown().stream()
          .filter(event -> remarks.containsKey(event) && event.source != null)
          .limit(MOST_EXPLAINED)
          .forEach(
              load ->
                  causes.add(
                      "Nothing makes step %d wait for step %d, so it can simply come first."
                          .formatted(timeline.step(load), timeline.step(missed(load)))));
    }
    causes.add(verdict(needsReordering, runsInOrder));
    return new Failure(
        new Symptom(run, names).lines(),
        run.ending() instanceof Ending.Threw threw ? threw.causes().get(0).type() : "",
        needsReordering,
        timeline.steps(names, remarks),
        causes,
        List.copyOf(remedies),
        run.output(),
        seed,
        drawing());
  }

  private String verdict(boolean needsReordering, int runsInOrder) {
    if (run.scheduler.threads().size() == 1) {
      return "It fails with one thread.";
    }
    if (!needsReordering) {
      return "It needs no reordering: it fails by interleaving alone, so no stronger ordering helps.";
    }
    return runsInOrder == 0
        ? "This run needs reordering."
        : "This run needs reordering: "
            + Words.count(runsInOrder, "run")
            + " without any did not fail so.";
  }

  private String cause(Event access) {
    Event write = missed(access);
    Variable variable = requireNonNull(access.variable);
    String subject =
        "The %s of %s at %s"
            .formatted(
                access.isFailedCas ? "CAS" : access.mode.noun(),
                variable(access),
                Words.where(access));
    String other =
        "the write of %s by %s at %s"
            .formatted(
                names.value(variable, write.value), names.thread(write.thread), Words.where(write));
    return access.source == null
        ? subject + " was executed after " + other + ", but took effect before it."
        : "%s saw the old value %s, and missed %s."
            .formatted(subject, names.value(variable, access.source.value), other);
  }

  private String remedy(Event event, Mode mode) {
    String noun = event.isFailedCas ? "read by the failed CAS" : mode.noun();
    return "%s: %s of %s, which is now %s"
        .formatted(
            Words.where(event),
            Words.withArticle(mode.word() + " " + noun),
            variable(event),
            event.shownMode().word());
  }

  private String variable(Event event) {
    return names.variable(requireNonNull(event.variable));
  }

  private Optional<Failure.Drawing> drawing() {
    List<Event> chosen =
        timeline.shown().stream()
            .filter(
                e ->
                    (reordered.isEmpty() && hoisted.isEmpty())
                        ? Words.isData(e) && Words.isUsers(e)
                        : key.contains(e))
            .toList();
    chosen = chosen.subList(Math.max(0, chosen.size() - MOST_DRAWN), chosen.size());
    if (chosen.stream().allMatch(Event::isFence)) {
      return Optional.empty();
    }
    Excerpt excerpt = new Excerpt(chosen, names::identifier);
    if (excerpt.events.size() > 2 * MOST_DRAWN
        || !(excerpt.judge(event -> event.mode) instanceof Verdict.Allowed allowed)) {
      return Optional.empty();
    }
    Map<Position, String> captions = new HashMap<>();
    Map<Integer, String> threads = new HashMap<>();
    for (Event event : excerpt.events) {
      captions.put(excerpt.position(event), Words.where(event) + " " + names.deed(event));
      threads.put(excerpt.position(event).thread(), names.thread(event.thread));
    }
    return Optional.of(new Failure.Drawing(allowed.execution(), captions, threads));
  }
}
