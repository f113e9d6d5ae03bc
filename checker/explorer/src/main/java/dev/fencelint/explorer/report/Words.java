package dev.fencelint.explorer.report;

import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.VmMethod;
import dev.fencelint.explorer.memory.Event;
import dev.fencelint.explorer.memory.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sorts events by what they mean to a reader, and says where they were made. */
final class Words {
  private Words() {}

  static boolean isData(Event event) {
    return event.variable != null && event.variable.role == Variable.Role.DATA;
  }

  /** The instruction that asked for the access, outside classes like {@code AtomicLong}. */
  static Optional<Insn> site(Event event) {
    return event.stack.stream().filter(call -> !call.method.owner.isAccessor).findFirst();
  }

  static boolean isUsers(Event event) {
    return site(event).filter(Insn::isUsers).isPresent();
  }

  /** The line of the user's that led to the event, outside any wrappers. */
  static Optional<Insn> usersCall(Event event) {
    return event.stack.stream().filter(Insn::isUsers).reduce((inner, outer) -> outer);
  }

  /** The outermost method that is not the user's. The user's code must have led to the event. */
  static VmMethod entered(Event event) {
    return event.stack.stream()
        .takeWhile(call -> !call.isUsers())
        .filter(call -> !call.method.owner.isGenerated() || call == event.stack.get(0))
        .reduce((inner, outer) -> outer)
        .orElseThrow()
        .method;
  }

  /** Its place, and that of the user's call if that is another. */
  static String where(Event event) {
    String place = place(event);
    return place
        + usersCall(event)
            .map(Insn::place)
            .filter(call -> !call.equals(place))
            .map(call -> " (called from " + call + ")")
            .orElse("");
  }

  static String place(Event event) {
    return site(event).map(Insn::place).orElse("the JVM");
  }

  /** The fences, and the accesses of variables that one thread writes and another accesses. */
  static List<Event> contended(List<Event> events) {
    Map<Variable, Integer> firstThread = new HashMap<>();
    Set<Variable> shared = new HashSet<>();
    Set<Variable> written = new HashSet<>();
    for (Event event : events) {
      Variable variable = event.variable;
      if (variable != null
          && firstThread.computeIfAbsent(variable, v -> event.thread) != event.thread) {
        shared.add(variable);
      }
      if (variable != null && event.isWrite()) {
        written.add(variable);
      }
    }
    // An access that passed over a write counts even if the write was its own thread's.
    events.stream()
        .filter(e -> e.passedOver && e.variable != null)
        .forEach(e -> shared.add(e.variable));
    shared.retainAll(written);
    return events.stream().filter(e -> e.isFence() || shared.contains(e.variable)).toList();
  }

  static String count(long number, String thing) {
    return String.format(Locale.ROOT, "%,d %s%s", number, thing, number == 1 ? "" : "s");
  }

  static String withArticle(String phrase) {
    return ("aeiou".indexOf(phrase.charAt(0)) < 0 ? "a " : "an ") + phrase;
  }
}
