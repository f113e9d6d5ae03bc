package dev.fencelint.model;

import dev.fencelint.model.History.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Judges one execution whose {@code rf} and {@code co} are already known. */
final class GivenExecution {
  private GivenExecution() {}

  static Verdict judge(Execution execution, Set<Axiom> axioms) {
    Program program = new Program(execution.test());
    List<Event> events = execution.events();
    Map<Position, Integer> numbers = new HashMap<>();
    program.positions.forEach(position -> numbers.put(position, numbers.size()));

    int[] sources = new int[program.size];
    Arrays.fill(sources, History.NO_SOURCE);
    for (int number = 0; number < events.size(); number++) {
      Event event = events.get(number);
      if (event.read().isPresent() && event.instruction() instanceof Instruction.Access access) {
        sources[number] =
            event
                .read()
                .get()
                .source()
                .map(numbers::get)
                .orElse(program.initialWrite(access.variable()));
      }
    }
    List<History> histories = new ArrayList<>();
    for (String variable : program.variables) {
      List<Write> writes = new ArrayList<>();
      writes.add(new Write(program.initialWrite(variable), 0, History.NO_SOURCE));
      for (Position position : execution.writes(variable)) {
        int number = Objects.requireNonNull(numbers.get(position));
        writes.add(new Write(number, events.get(number).written().orElseThrow(), sources[number]));
      }
      histories.add(new History(writes, List.of()));
    }
    EventSet writes =
        EventSet.of(program.size, e -> program.isInitial(e) || events.get(e).written().isPresent());
    Candidate candidate = new Candidate(new Skeleton(program, writes), histories, sources);
    for (Axiom axiom : axioms) {
      if (!candidate.satisfies(axiom)) {
        return new Verdict.Forbidden(Optional.of(new Verdict.Rejection(execution, axiom)));
      }
    }
    return new Verdict.Allowed(candidate.execution());
  }
}
