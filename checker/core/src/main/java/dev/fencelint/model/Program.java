package dev.fencelint.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A test with its events numbered: the instructions thread by thread, then the initial writes. */
final class Program {
  final LitmusTest test;
  final List<Position> positions;
  final List<String> variables;
  final int size;
  final Relation po;
  final Relation sameVariable;

  private final List<Instruction> instructions = new ArrayList<>();
  private final Map<String, Integer> wantedResults = new HashMap<>();
  private final Map<String, Integer> wantedFinalValues = new HashMap<>();
  private final Map<String, Long> accesses = new HashMap<>();

  Program(LitmusTest test) {
    this.test = test;
    positions = test.positions();
    variables = test.variables();
    size = positions.size() + variables.size();
    for (Position position : positions) {
      Instruction instruction = test.instruction(position);
      if (instruction instanceof Instruction.Access access) {
        accesses.merge(access.variable(), Relation.only(instructions.size()), (a, b) -> a | b);
      }
      instructions.add(instruction);
    }
    for (Condition condition : test.outcome()) {
      (condition instanceof Condition.Register ? wantedResults : wantedFinalValues)
          .put(condition.name(), condition.value());
    }
    po = Relation.of(size, this::laterInThread);
    sameVariable = Relation.of(size, this::accessesBeside);
  }

  Instruction instruction(int event) {
    return instructions.get(event);
  }

  boolean isInitial(int event) {
    return event >= positions.size();
  }

  int initialWrite(String variable) {
    return positions.size() + variables.indexOf(variable);
  }

  long accessesOf(String variable) {
    return accesses.getOrDefault(variable, 0L);
  }

  long where(Predicate<Instruction> wanted) {
    long events = 0;
    for (int event = 0; event < instructions.size(); event++) {
      if (wanted.test(instructions.get(event))) {
        events |= Relation.only(event);
      }
    }
    return events;
  }

  /** Whether the outcome lets {@code event} yield {@code result}. */
  boolean mayYield(int event, int result) {
    String register = instruction(event).register();
    return register == null || wantedResults.getOrDefault(register, result) == result;
  }

  /** Whether the outcome lets {@code variable} end as {@code value}. */
  boolean mayEndAs(String variable, int value) {
    return wantedFinalValues.getOrDefault(variable, value) == value;
  }

  private long laterInThread(int event) {
    if (isInitial(event)) {
      return 0;
    }
    Position position = positions.get(event);
    int later = test.threads().get(position.thread()).size() - position.index() - 1;
    return (Relation.only(later) - 1) << (event + 1);
  }

  private long accessesBeside(int event) {
    return !isInitial(event) && instruction(event) instanceof Instruction.Access access
        ? accessesOf(access.variable())
        : 0;
  }
}
