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
  private final Map<String, List<Integer>> accesses = new HashMap<>();

  Program(LitmusTest test) {
    this.test = test;
    positions = test.positions();
    variables = test.variables();
    size = positions.size() + variables.size();
    for (Position position : positions) {
      Instruction instruction = test.instruction(position);
      if (instruction instanceof Instruction.Access access) {
        accesses
            .computeIfAbsent(access.variable(), v -> new ArrayList<>())
            .add(instructions.size());
      }
      instructions.add(instruction);
    }
    for (Condition condition : test.outcome()) {
      (condition instanceof Condition.Register ? wantedResults : wantedFinalValues)
          .put(condition.name(), condition.value());
    }
    po = Relation.of(size, this::addProgramOrder);
    sameVariable = Relation.of(size, this::addSameVariable);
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
    return EventSet.of(size, accesses.getOrDefault(variable, List.of())::contains).word(0);
  }

  EventSet where(Predicate<Instruction> wanted) {
    return EventSet.of(size, event -> !isInitial(event) && wanted.test(instructions.get(event)));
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

  private void addProgramOrder(Relation draft) {
    for (int event = 0; event < positions.size(); event++) {
      for (int earlier = event - positions.get(event).index(); earlier < event; earlier++) {
        draft.add(earlier, event);
      }
    }
  }

  private void addSameVariable(Relation draft) {
    for (List<Integer> events : accesses.values()) {
      events.forEach(first -> events.forEach(second -> draft.add(first, second)));
    }
  }
}
