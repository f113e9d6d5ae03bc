package dev.fencelint.explorer.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.fencelint.explorer.classes.Insn;
import dev.fencelint.explorer.classes.Origin;
import dev.fencelint.explorer.memory.HeapObject;
import dev.fencelint.explorer.vm.Ending;
import dev.fencelint.explorer.vm.Run;
import dev.fencelint.explorer.vm.VmThread;
import dev.fencelint.explorer.vm.Wait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What went wrong in a run: the exception with its calls, or what each thread waits for. */
final class Symptom {
  private static final int MOST_CALLS = 6;

  private final Run run;
  private final Names names;

  Symptom(Run run, Names names) {
    this.run = run;
    this.names = names;
  }

  /** The first line is the headline. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    if (run.ending() instanceof Ending.Threw threw) {
      for (Ending.Cause cause : threw.causes()) {
        String lead =
            lines.isEmpty() ? names.thread(threw.thread().id) + " threw " : "  caused by ";
        (lead + cause.text()).lines().filter(line -> !line.isBlank()).limit(20).forEach(lines::add);
        addCalls(cause.trace(), lines);
      }
    } else if (run.ending() instanceof Ending.Hung hung) {
      lines.add(headline(hung.threads()));
      for (VmThread thread : hung.threads()) {
        lines.add("  " + names.thread(thread.id) + " " + state(thread));
        addCalls(thread.trace(VmThread.MAX_DEPTH), lines);
      }
    }
    return lines;
  }

  /** The user's calls, after the method of the JDK that they called, if the trouble lies there. */
  private static void addCalls(List<Insn> calls, List<String> lines) {
    Stream<Insn> called =
        calls.stream()
            .takeWhile(call -> !call.isUsers())
            .filter(call -> call.method.owner.origin == Origin.JDK && call.line > 0)
            .filter(call -> !call.method.owner.name.matches("java/lang/(Thread|Object)"))
            .reduce((inner, outer) -> outer)
            .stream();
    Stream.concat(called, calls.stream().filter(Insn::isUsers))
        .limit(MOST_CALLS)
        .forEach(call -> lines.add("    at " + call));
  }

  private static String headline(List<VmThread> threads) {
    Set<Wait.Reason> reasons = new HashSet<>();
    threads.forEach(thread -> reasons.add(requireNonNull(thread.waiting).reason()));
    if (reasons.contains(Wait.Reason.SPIN)) {
      return "endless spin: no thread can go on";
    }
    boolean awaitsSignal =
        reasons.contains(Wait.Reason.PARK) || reasons.contains(Wait.Reason.NOTIFY);
    return (awaitsSignal ? "deadlock or lost wake-up" : "deadlock") + ": no thread can go on";
  }

  private String state(VmThread thread) {
    Wait wait = requireNonNull(thread.waiting);
    HeapObject subject = wait.subject();
    if (thread.hasStalled) {
      return "keeps backing off, and has seen nothing new for as long as a run may last";
    }
    if (subject == null) {
      return wait.reason() == Wait.Reason.SPIN ? "spins" + watched(thread) : "waits to be woken";
    }
    return switch (wait.reason()) {
      case MONITOR ->
          "waits for the lock of %s, which %s holds"
              .formatted(
                  names.object(subject),
                  names.thread(requireNonNull(run.monitors.ownerOf(subject)).id));
      case NOTIFY -> "waits to be notified on " + names.object(subject);
      case JOIN ->
          run.scheduler.threads().stream()
              .filter(other -> other.object == subject)
              .map(other -> "waits for " + names.thread(other.id) + " to end")
              .collect(joining());
      default -> "waits for " + names.object(subject) + " to be initialised";
    };
  }

  private String watched(VmThread thread) {
    List<String> variables =
        thread.spin.stream()
            .filter(
                event ->
                    Words.isData(event) && requireNonNull(event.variable).initial.newer != null)
            .map(event -> names.variable(requireNonNull(event.variable)))
            .distinct()
            .limit(3)
            .toList();
    return variables.isEmpty() ? "" : " on " + String.join(", ", variables);
  }
}
