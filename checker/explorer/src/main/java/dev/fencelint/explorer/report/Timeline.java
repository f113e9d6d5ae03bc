package dev.fencelint.explorer.report;

import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Event;
import dev.fencelint.explorer.memory.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Picks the events of a run that tell its story, and folds each call into the JDK to one row. */
final class Timeline {
  private static final int MOST_ROWS = 28;

  private final List<Event> rows = new ArrayList<>();
  private final Set<Event> key;
  private final List<Event> shown;

  /** A thread's last row before it is preempted, and its first afterwards. */
  private final Set<Event> preempted = new HashSet<>();

  private final Set<Event> resumed = new HashSet<>();

  /** The {@code key} events are always shown, wherever they were made. */
  Timeline(List<Event> events, Set<Event> key) {
    this.key = key;
    Set<Event> contended = new HashSet<>(Words.contended(events));
    Map<Integer, Event> lastRows = new HashMap<>();
    for (Event event : events) {
      if (key.contains(event) || (contended.contains(event) && isNews(event))) {
        rows.add(event);
        Event last = lastRows.put(event.thread, event);
        if (last != null && preempted.contains(last)) {
          resumed.add(event);
        }
      }
      if (event.precedesPreemption && lastRows.containsKey(event.thread)) {
        preempted.add(lastRows.get(event.thread));
      }
    }
    shown = nearest();
  }

  private boolean isNews(Event event) {
    Variable variable = event.variable;
    if (Words.usersCall(event).isEmpty()
        || (variable != null
            && (variable.role == Variable.Role.START
                || variable.role == Variable.Role.END
                || variable.role == Variable.Role.CLASS))) {
      return false;
    }
    Event last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
    if (last == null
        || last.thread != event.thread
        || !Words.usersCall(last).equals(Words.usersCall(event))) {
      return true;
    }
    return !isFolded(event) && (event.isWrite() || last.source != event.source);
  }

  private boolean isFolded(Event event) {
    return !key.contains(event) && !Words.isUsers(event);
  }

  /** The rows nearest to a key event, or else to a preemption, a late switch or the end. */
  private List<Event> nearest() {
    int[] distance = new int[rows.size()];
    int laterTurns = 0;
    for (int i = distance.length - 1; i >= 0; i--) {
      boolean turns =
          i + 1 == distance.length
              || rows.get(i + 1).thread != rows.get(i).thread
              || (i > 0 && rows.get(i - 1).thread != rows.get(i).thread);
      Event row = rows.get(i);
      if (key.contains(row)) {
        distance[i] = 0;
      } else if (preempted.contains(row) || resumed.contains(row)) {
        distance[i] = 1;
      } else {
        distance[i] = turns ? 3 + laterTurns++ / 2 : distance.length + 3;
      }
    }
    for (int i = 1; i < distance.length; i++) {
      distance[i] = Math.min(distance[i], distance[i - 1] + 1);
    }
    for (int i = distance.length - 2; i >= 0; i--) {
      distance[i] = Math.min(distance[i], distance[i + 1] + 1);
    }
    return IntStream.range(0, distance.length)
        .boxed()
        .sorted(Comparator.comparingInt((Integer i) -> distance[i]).thenComparingInt(i -> -i))
        .limit(Math.max(MOST_ROWS, key.size()))
        .sorted()
        .map(rows::get)
        .toList();
  }

  List<Event> shown() {
    return shown;
  }

  /** The number by which the report refers to a key event. */
  int step(Event event) {
    return rows.indexOf(event) + 1;
  }

  List<Failure.Step> steps(Names names, Map<Event, String> remarks) {
    List<Failure.Step> steps = new ArrayList<>();
    for (Event event : shown) {
      boolean isOfJdk = key.contains(event) && !Words.isUsers(event);
      String place = isOfJdk ? Words.place(event) : Words.usersCall(event).orElseThrow().place();
      String deed;
      if (isFolded(event)) {
        VmMethod callee = Words.entered(event);
        deed = "in " + callee.owner.simpleName() + "." + callee.name;
      } else {
        deed = names.deed(event);
      }
      steps.add(
          new Failure.Step(
              step(event),
              names.thread(event.thread),
              place,
              deed,
              remarks.getOrDefault(event, "")));
    }
    return steps;
  }
}
