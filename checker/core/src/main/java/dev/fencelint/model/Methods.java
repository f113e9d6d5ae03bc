package dev.fencelint.model;

import dev.fencelint.model.Instruction.Cas;
import dev.fencelint.model.Instruction.Fence;
import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import dev.fencelint.model.Instruction.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every method that a litmus test can call, each as a sample instruction. */
final class Methods {
  private static final Map<String, Instruction> BY_NAME =
      samples().stream().collect(Collectors.toUnmodifiableMap(Instruction::method, call -> call));

  private Methods() {}

  static Optional<Instruction> named(String method) {
    return Optional.ofNullable(BY_NAME.get(method));
  }

  /** The method of {@code sample}, called with these operands. */
  static Instruction call(
      Instruction sample, String variable, List<Integer> arguments, @Nullable String register) {
    if (sample instanceof Load load) {
      return new Load(variable, load.order(), register);
    }
    if (sample instanceof Store store) {
      return new Store(variable, store.order(), arguments.get(0));
    }
    if (sample instanceof Cas cas) {
      return new Cas(
          variable, cas.kind(), cas.order(), arguments.get(0), arguments.get(1), register);
    }
    if (sample instanceof Update update) {
      return new Update(variable, update.operation(), update.order(), arguments.get(0), register);
    }
    return sample;
  }

  static List<Instruction> samples() {
    List<Instruction> samples = new ArrayList<>(List.of(Fence.values()));
    for (AccessOrder order : AccessOrder.values()) {
      if (order != AccessOrder.RELEASE) {
        samples.add(new Load("x", order, null));
      }
      if (order != AccessOrder.ACQUIRE) {
        samples.add(new Store("x", order, 0));
      }
    }
    for (UpdateOrder order : UpdateOrder.values()) {
      for (Cas.Kind kind : Cas.Kind.values()) {
        if (kind.comesIn(order)) {
          samples.add(new Cas("x", kind, order, 0, 0, null));
        }
      }
      if (order != UpdateOrder.PLAIN) {
        for (Update.Operation operation : Update.Operation.values()) {
          samples.add(new Update("x", operation, order, 0, null));
        }
      }
    }
    return List.copyOf(samples);
  }
}
