package dev.fencelint.proof;

import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Order;
import dev.fencelint.model.AccessOrder;
import dev.fencelint.model.Condition;
import dev.fencelint.model.Instruction;
import dev.fencelint.model.Instruction.Cas;
import dev.fencelint.model.Instruction.Update;
import dev.fencelint.model.LitmusTest;
import dev.fencelint.model.UpdateOrder;
import dev.fencelint.proof.Step.Barrier;
import dev.fencelint.proof.Step.MemoryAccess;
import dev.fencelint.protocols.Scenario.Act;
import dev.fencelint.protocols.Scenario.Action;
import dev.fencelint.protocols.Scenario.Actor;
import java.util.ArrayList;
import java.util.List;

/** Writes a pattern as a litmus test, whose outcome is the failing execution. */
final class Litmus {
  private static final int OLD = 0;
  private static final int NEW = 1;

  /** What a store that undoes a test writes, and what a reader's own update does. */
  private static final int OTHER = 2;

  private final Pattern pattern;
  private final Names names;
  private final boolean undone;
  private final List<Condition> outcome = new ArrayList<>();

  private Litmus(Pattern pattern) {
    this.pattern = pattern;
    names = new Names(pattern.scenario());
    undone = pattern.scenario().actions().anyMatch(action -> action.act() == Act.UNSETS);
  }

  static LitmusTest of(Pattern pattern) {
    return new Litmus(pattern).test();
  }

  private LitmusTest test() {
    List<List<Instruction>> threads = new ArrayList<>();
    for (List<Step> steps : pattern.threads()) {
      Actor actor = pattern.scenario().threads().get(threads.size());
      List<Instruction> thread = new ArrayList<>();
      for (Step step : steps) {
        thread.add(
            step instanceof MemoryAccess touch
                ? access(touch, actor)
                : Instruction.Fence.valueOf(((Barrier) step).kind().name()));
      }
      threads.add(thread);
    }
    return new LitmusTest(threads, outcome);
  }

  private Instruction access(MemoryAccess touch, Actor actor) {
    Act act = touch.action().act();
    AccessMode mode = touch.mode();
    String variable = names.of(touch.action().part());
    int read = act == Act.SEES || act == Act.UNSETS ? NEW : undone && !act.writes() ? OTHER : OLD;
    int written = act == Act.SETS ? NEW : OTHER;
    return switch (mode.kind()) {
      case LOAD -> new Instruction.Load(variable, order(mode.read()), register(read));
      case STORE -> {
        if (act == Act.UNSETS) {
          outcome.add(new Condition.FinalValue(variable, OTHER));
        } else if (act == Act.IS_OVERWRITTEN) {
          outcome.add(new Condition.FinalValue(variable, NEW));
        }
        yield new Instruction.Store(variable, order(mode.write()), written);
      }
      case RMW ->
          adds(touch.action())
              ? new Update(variable, Update.Operation.ADD, order(mode), 1, register(read))
              : new Update(variable, Update.Operation.SET, order(mode), written, register(read));
      case CAS -> {
        Cas.Kind kind = mode.weak() ? Cas.Kind.WEAK_COMPARE_AND_SET : Cas.Kind.COMPARE_AND_SET;
        yield new Cas(variable, kind, order(mode), read, written, register(1));
      }
      case EXCHANGE -> {
        int expected = act == Act.SEES && !succeeds(touch.action(), actor) ? OLD : read;
        yield new Cas(
            variable,
            Cas.Kind.COMPARE_AND_EXCHANGE,
            order(mode),
            expected,
            written,
            register(read));
      }
    };
  }

  /** A new register, which the outcome requires to hold the value. */
  private String register(int value) {
    String name = "r" + outcome.size();
    outcome.add(new Condition.Register(name, value));
    return name;
  }

  private static boolean succeeds(Action cas, Actor actor) {
    return cas.access().stream()
        .flatMap(site -> site.graph().outcomes(site.node(), true).stream())
        .anyMatch(actor.path()::contains);
  }

  private static boolean adds(Action update) {
    return update
        .access()
        .map(site -> site.access().via())
        .filter(call -> call.method().matches("(?i).*(add|crement).*"))
        .isPresent();
  }

  private static UpdateOrder order(AccessMode update) {
    return UpdateOrder.of(order(update.read()), order(update.write()));
  }

  private static AccessOrder order(Order order) {
    return AccessOrder.valueOf(order.name());
  }
}
