package dev.fencelint.cli.litmus;

import dev.fencelint.model.Edge;
import dev.fencelint.model.Event;
import dev.fencelint.model.Execution;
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

  /** An {@code sw} edge within one thread would only repeat program order. */
  List<Edge> swBetweenThreads() {
    return execution.sw().stream().filter(e -> e.from().thread() != e.to().thread()).toList();
  }

  private String reads(Event.Read read) {
    return read.source()
        .map(source -> "reads " + read.value() + " from " + letter(source))
        .orElse("reads the initial " + read.value());
  }
}
