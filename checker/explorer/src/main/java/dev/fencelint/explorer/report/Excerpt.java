package dev.fencelint.explorer.report;

import static java.util.Objects.requireNonNull;

import dev.fencelint.explorer.memory.Event;
import dev.fencelint.explorer.memory.Mode;
import dev.fencelint.explorer.memory.Order;
import dev.fencelint.explorer.memory.Variable;
import dev.fencelint.model.AccessOrder;
import dev.fencelint.model.Condition;
import dev.fencelint.model.Execution;
import dev.fencelint.model.Instruction;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.Model;
import dev.fencelint.model.Position;
import dev.fencelint.model.UpdateOrder;
import dev.fencelint.model.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Some events of a run, as an execution that the model can judge and the command line can draw.
 * What the model forbids of an excerpt it forbids of the whole run.
 */
final class Excerpt {
  /** By thread, and then in program order. */
  final List<Event> events;

  private final Map<Event, Position> positions = new HashMap<>();
  private final Map<Variable, List<Event>> writes = new LinkedHashMap<>();
  private final Map<Variable, String> names = new HashMap<>();

  /** {@code chosen} must include an access. */
  Excerpt(Collection<Event> chosen, Function<Variable, String> naming) {
    Set<Event> all = new HashSet<>(chosen);
    chosen.stream()
        .filter(event -> event.variable != null)
        .sorted(Comparator.comparingInt(event -> event.time))
        .forEach(event -> writes.putIfAbsent(event.variable, new ArrayList<>()));
    writes.forEach(
        (variable, ordered) -> {
          addWrites(variable, all, ordered);
          String name = naming.apply(variable);
          names.put(variable, names.containsValue(name) ? name + "_" + names.size() : name);
        });
    events =
        all.stream()
            .sorted(Comparator.comparingInt((Event e) -> e.thread).thenComparingInt(e -> e.time))
            .toList();
    Position last = new Position(-1, 0);
    for (int i = 0; i < events.size(); i++) {
      boolean first = i == 0 || events.get(i - 1).thread != events.get(i).thread;
      last =
          first
              ? new Position(last.thread() + 1, 0)
              : new Position(last.thread(), last.index() + 1);
      positions.put(events.get(i), last);
    }
  }

  /** All writes before the oldest chosen one merge into the initial write. */
  private static void addWrites(Variable variable, Set<Event> all, List<Event> ordered) {
    Set<Event> read = new HashSet<>();
    all.stream()
        .filter(e -> e.variable == variable && e.source != null)
        .forEach(e -> read.add(e.source));
    Event oldest = variable.initial;
    while (oldest != null && !all.contains(oldest)) {
      oldest = oldest.newer;
    }
    for (Event write = variable.newest(); oldest != null && write != null; write = write.older) {
      if (all.contains(write) || read.contains(write)) {
        all.add(write);
        ordered.add(write);
        if (write.source != null) {
          read.add(write.source);
        }
      }
      if (write == oldest) {
        break;
      }
    }
    Collections.reverse(ordered);
  }

  Position position(Event event) {
    return requireNonNull(positions.get(event));
  }

  /** The model's verdict, with each event in the mode that {@code modes} gives it. */
  Verdict judge(Function<Event, Mode> modes) {
    List<List<Instruction>> threads = new ArrayList<>();
    List<dev.fencelint.model.Event> judged = new ArrayList<>();
    List<Condition> outcome = new ArrayList<>();
    for (Event event : events) {
      Position position = position(event);
      if (position.index() == 0) {
        threads.add(new ArrayList<>());
      }
      String register = event.source == null || event.isWrite() ? null : "r" + outcome.size();
      Instruction instruction = instruction(event, modes.apply(event), register);
      threads.get(position.thread()).add(instruction);
      Optional<dev.fencelint.model.Event.Read> read =
          Optional.ofNullable(event.source)
              .map(
                  w ->
                      new dev.fencelint.model.Event.Read(
                          number(w), Optional.ofNullable(positions.get(w))));
      OptionalInt written = event.isWrite() ? OptionalInt.of(number(event)) : OptionalInt.empty();
      judged.add(new dev.fencelint.model.Event(position, instruction, read, written));
      if (register != null) {
        outcome.add(new Condition.Register(register, read.orElseThrow().value()));
      }
    }
    Map<String, List<Position>> coherence = new HashMap<>();
    boolean withoutLoads = outcome.isEmpty();
    writes.forEach(
        (variable, ordered) -> {
          coherence.put(name(variable), ordered.stream().map(this::position).toList());
          if (withoutLoads) {
            outcome.add(new Condition.FinalValue(name(variable), ordered.size()));
          }
        });
    return Model.SPEC.judge(
        new Execution(new LitmusTest(threads, outcome), judged, coherence, List.of()));
  }

  /** The model's values are numbers that start at 0, so a write's is its place among the writes. */
  private int number(Event write) {
    return 1 + requireNonNull(writes.get(write.variable)).indexOf(write);
  }

  private String name(Variable variable) {
    return requireNonNull(names.get(variable));
  }

  private Instruction instruction(Event event, Mode mode, @Nullable String register) {
    if (event.variable == null) {
      if (mode.isVolatile()) {
        return Instruction.Fence.FULL;
      }
      return mode.reads() ? Instruction.Fence.ACQUIRE : Instruction.Fence.RELEASE;
    }
    String name = name(event.variable);
    if (!mode.writes()) {
      return new Instruction.Load(name, order(mode.read()), register);
    }
    if (event.source == null) {
      return new Instruction.Store(name, order(mode.write()), number(event));
    }
    UpdateOrder order = UpdateOrder.of(order(mode.read()), order(mode.write()));
    return order == UpdateOrder.PLAIN
        ? new Instruction.Cas(
            name,
            Instruction.Cas.Kind.WEAK_COMPARE_AND_SET,
            order,
            number(event.source),
            number(event),
            null)
        : new Instruction.Update(
            name, Instruction.Update.Operation.SET, order, number(event), null);
  }

  private static AccessOrder order(Order order) {
    return AccessOrder.valueOf(order.name());
  }
}
