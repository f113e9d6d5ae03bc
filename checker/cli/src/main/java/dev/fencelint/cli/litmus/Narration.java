package dev.fencelint.cli.litmus;

import dev.fencelint.model.Edge;
import dev.fencelint.model.Event;
import dev.fencelint.model.Execution;
import dev.fencelint.model.Instruction;
import dev.fencelint.model.Instruction.Fence;
import dev.fencelint.model.Position;
import dev.fencelint.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The words that both drawings use for an execution, whose events are lettered from a. */
final class Narration {
  private static final int LETTERS = 26;

  private final Execution execution;
  private final List<Position> positions;

  Narration(Execution execution) {
    this.execution = execution;
    positions = execution.test().positions();
  }

  static String why(Verdict.Rejection rejection) {
    return "The model rejects every candidate execution with these values. This one breaks "
        + rejection.axiom().title()
        + ": "
        + rejection.axiom().breach()
        + ".";
  }

  String letter(Position position) {
    int number = positions.indexOf(position);
    return String.valueOf((char) ('a' + number % LETTERS)).repeat(1 + number / LETTERS);
  }

  String heading(Event event) {
    return letter(event.position()) + ": " + event.instruction().text();
  }

  /** What the event read and wrote; empty for a fence. */
  Optional<String> effect(Event event) {
    List<String> parts = new ArrayList<>();
    event.read().ifPresent(read -> parts.add(reads(read)));
    event.written().ifPresent(value -> parts.add("writes " + value));
    if (event.failed()) {
      parts.add(event.failedSpuriously() ? "fails spuriously" : "fails");
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", parts));
  }

  /** The {@code sw} edges that say more than program order and the other edges already do. */
  List<Edge> tellingSw() {
    return execution.sw().stream()
        .filter(edge -> edge.from().thread() != edge.to().thread())
        .filter(edge -> execution.sw().stream().noneMatch(other -> implies(other, edge)))
        .toList();
  }

  private boolean implies(Edge inner, Edge outer) {
    return !inner.equals(outer)
        && leadsTo(outer.from(), inner.from())
        && leadsTo(inner.to(), outer.to())
        && coversItsSide(inner.from(), outer.from())
        && coversItsSide(inner.to(), outer.to());
  }

  private static boolean leadsTo(Position first, Position second) {
    return first.thread() == second.thread() && first.index() <= second.index();
  }

  /** A partial fence orders less than the whole fence or access that it would stand in for. */
  private boolean coversItsSide(Position inner, Position outer) {
    Instruction instruction = execution.test().instruction(inner);
    return inner.equals(outer)
        || (instruction != Fence.LOAD_LOAD && instruction != Fence.STORE_STORE);
  }

  private String reads(Event.Read read) {
    return read.source()
        .map(source -> "reads " + read.value() + " from " + letter(source))
        .orElse("reads the initial " + read.value());
  }
}
