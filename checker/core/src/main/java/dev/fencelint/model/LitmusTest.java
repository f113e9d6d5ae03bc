package dev.fencelint.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Threads of instructions over {@code int} variables that start at 0, and an outcome to ask about.
 * Registers and variables have separate names, so a variable may be called {@code r0}.
 *
 * @param threads at least one, and none empty; no register is assigned twice
 * @param outcome conditions that must all hold: at least one, each on a different register or
 *     variable of the threads
 */
public record LitmusTest(List<List<Instruction>> threads, List<Condition> outcome) {
  public LitmusTest {
    threads = threads.stream().map(List::copyOf).toList();
    outcome = List.copyOf(outcome);
    if (threads.isEmpty() || threads.stream().anyMatch(List::isEmpty) || outcome.isEmpty()) {
      throw new IllegalArgumentException("a test needs threads with instructions, and an outcome");
    }
    Set<String> registers = registersOf(threads);
    Set<String> variables = variablesOf(threads);
    for (Condition condition : outcome) {
      Set<String> unused = condition instanceof Condition.Register ? registers : variables;
      if (!unused.remove(condition.name())) {
        throw new IllegalArgumentException(condition + " repeats a name or has an unknown one");
      }
    }
  }

  /** Reads a test such as {@code "x.set(1) || r0=x.get(); r1=x.get()"}, {@code "r0=1 & r1=0"}. */
  public static LitmusTest parse(String threads, String outcome) throws LitmusSyntaxException {
    return LitmusParser.parse(threads, outcome);
  }

  public Instruction instruction(Position position) {
    return threads.get(position.thread()).get(position.index());
  }

  /** Every position, thread by thread. */
  public List<Position> positions() {
    List<Position> positions = new ArrayList<>();
    for (int thread = 0; thread < threads.size(); thread++) {
      for (int index = 0; index < threads.get(thread).size(); index++) {
        positions.add(new Position(thread, index));
      }
    }
    return List.copyOf(positions);
  }

  /** The variables, in order of first use. */
  public List<String> variables() {
    return List.copyOf(variablesOf(threads));
  }

  /** The first argument of {@link #parse}. */
  public String threadsText() {
    return threads.stream()
        .map(thread -> thread.stream().map(Instruction::text).collect(joining("; ")))
        .collect(joining(" || "));
  }

  /** The second argument of {@link #parse}. */
  public String outcomeText() {
    Set<String> registers = registersOf(threads);
    List<String> parts = new ArrayList<>();
    for (Condition condition : outcome) {
      String name = condition.name();
      boolean shadowed = condition instanceof Condition.FinalValue && registers.contains(name);
      parts.add((shadowed ? "[" + name + "]" : name) + "=" + condition.value());
    }
    return String.join(" & ", parts);
  }

  @Override
  public String toString() {
    return "'" + threadsText() + "' '" + outcomeText() + "'";
  }

  private static Set<String> variablesOf(List<List<Instruction>> threads) {
    Set<String> variables = new LinkedHashSet<>();
    for (List<Instruction> thread : threads) {
      for (Instruction instruction : thread) {
        if (instruction instanceof Instruction.Access access) {
          variables.add(access.variable());
        }
      }
    }
    return variables;
  }

  private static Set<String> registersOf(List<List<Instruction>> threads) {
    Set<String> registers = new HashSet<>();
    for (List<Instruction> thread : threads) {
      for (Instruction instruction : thread) {
        String register = instruction.register();
        if (register != null && !registers.add(register)) {
          throw new IllegalArgumentException("register '" + register + "' is assigned twice");
        }
      }
    }
    return registers;
  }
}
