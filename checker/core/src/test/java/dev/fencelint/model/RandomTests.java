package dev.fencelint.model;

import dev.fencelint.model.Instruction.Fence;
import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;

/**
 * Draws litmus tests whose threads form a ring, each starting on the variable where the one before
 * ended. Instructions drawn with no such shape almost never have an outcome that order decides.
 */
final class RandomTests {
  private static final List<Instruction> METHODS = Methods.samples();
  private static final List<Fence> FENCES = List.of(Fence.values());

  private final Random random;
  private int registers;

  private RandomTests(long seed) {
    random = new Random(seed);
  }

  static List<List<Instruction>> threads(long seed) {
    return new RandomTests(seed).ring();
  }

  /** The threads with every outcome in which each register is 0 or 1, and v0 ends as 1 or 2. */
  static List<LitmusTest> withEachOutcome(List<List<Instruction>> threads) {
    List<List<Condition>> outcomes = List.of(List.of());
    for (List<Instruction> thread : threads) {
      for (Instruction instruction : thread) {
        String register = instruction.register();
        if (register != null) {
          outcomes = extend(outcomes, value -> new Condition.Register(register, value));
        }
      }
    }
    return extend(outcomes, value -> new Condition.FinalValue("v0", value + 1)).stream()
        .map(outcome -> new LitmusTest(threads, outcome))
        .toList();
  }

  private static List<List<Condition>> extend(
      List<List<Condition>> outcomes, IntFunction<Condition> condition) {
    List<List<Condition>> extended = new ArrayList<>();
    for (List<Condition> outcome : outcomes) {
      for (int value = 0; value <= 1; value++) {
        List<Condition> longer = new ArrayList<>(outcome);
        longer.add(condition.apply(value));
        extended.add(longer);
      }
    }
    return extended;
  }

  private List<List<Instruction>> ring() {
    int size = 2 + random.nextInt(2);
    int variables = random.nextInt(6) == 0 ? 1 : size;
    List<List<Instruction>> threads = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      List<Instruction> thread = new ArrayList<>();
      thread.add(access("v" + i % variables, 1));
      if (random.nextInt(3) == 0) {
        thread.add(FENCES.get(random.nextInt(FENCES.size())));
      }
      thread.add(access("v" + (i + 1) % variables, 1 + random.nextInt(2)));
      threads.add(thread);
    }
    return threads;
  }

  private Instruction access(String variable, int value) {
    Class<?> kind =
        List.of(Load.class, Load.class, Store.class, Store.class, Instruction.Access.class)
            .get(random.nextInt(5));
    List<Instruction> methods = METHODS.stream().filter(kind::isInstance).toList();
    Instruction method = methods.get(random.nextInt(methods.size()));
    List<Integer> arguments =
        method.arguments().size() == 2 ? List.of(random.nextInt(2), value) : List.of(value);
    return Methods.call(method, variable, arguments, "r" + registers++);
  }
}
