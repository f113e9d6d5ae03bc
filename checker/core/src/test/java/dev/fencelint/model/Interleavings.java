package dev.fencelint.model;

import dev.fencelint.model.Instruction.Cas;
import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import dev.fencelint.model.Instruction.Update;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sequential consistency by running every interleaving. It shares no logic with the models. */
final class Interleavings {
  private final List<List<Instruction>> threads;
  private final Set<Map<String, Integer>> finalStates = new HashSet<>();

  private Interleavings(List<List<Instruction>> threads) {
    this.threads = threads;
  }

  /** Registers and variables share one map, so their names must differ. */
  static Set<Map<String, Integer>> finalStates(List<List<Instruction>> threads) {
    Interleavings interleavings = new Interleavings(threads);
    interleavings.run(new int[threads.size()], Map.of());
    return interleavings.finalStates;
  }

  static boolean shows(Map<String, Integer> state, List<Condition> outcome) {
    return outcome.stream().allMatch(c -> state.getOrDefault(c.name(), 0) == c.value());
  }

  private void run(int[] next, Map<String, Integer> state) {
    boolean ended = true;
    for (int thread = 0; thread < next.length; thread++) {
      if (next[thread] < threads.get(thread).size()) {
        ended = false;
        int[] advanced = next.clone();
        advanced[thread]++;
        step(threads.get(thread).get(next[thread]), state).forEach(after -> run(advanced, after));
      }
    }
    if (ended) {
      finalStates.add(state);
    }
  }

  private static List<Map<String, Integer>> step(
      Instruction instruction, Map<String, Integer> state) {
    if (!(instruction instanceof Instruction.Access access)) {
      return List.of(state);
    }
    int old = state.getOrDefault(access.variable(), 0);
    if (access instanceof Load) {
      return List.of(after(state, access, old, old));
    }
    if (access instanceof Store store) {
      return List.of(after(state, access, store.value(), 0));
    }
    if (access instanceof Update update) {
      int value =
          switch (update.operation()) {
            case SET -> update.operand();
            case ADD -> old + update.operand();
            case OR -> old | update.operand();
            case AND -> old & update.operand();
            case XOR -> old ^ update.operand();
          };
      return List.of(after(state, access, value, old));
    }
    Cas cas = (Cas) access;
    boolean witness = cas.method().startsWith("compareAndExchange");
    Map<String, Integer> won = after(state, cas, cas.value(), witness ? old : 1);
    Map<String, Integer> lost = after(state, cas, old, witness ? old : 0);
    if (old != cas.expected()) {
      return List.of(lost);
    }
    return cas.method().startsWith("weak") ? List.of(won, lost) : List.of(won);
  }

  private static Map<String, Integer> after(
      Map<String, Integer> state, Instruction.Access access, int value, int result) {
    Map<String, Integer> after = new HashMap<>(state);
    after.put(access.variable(), value);
    if (access.register() != null) {
      after.put(access.register(), result);
    }
    return after;
  }
}
