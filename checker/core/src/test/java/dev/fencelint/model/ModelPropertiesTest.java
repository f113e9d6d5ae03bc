package dev.fencelint.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.model.Instruction.Cas;
import dev.fencelint.model.Instruction.Fence;
import dev.fencelint.model.Instruction.Load;
import dev.fencelint.model.Instruction.Store;
import dev.fencelint.model.Instruction.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ModelPropertiesTest {
  @Provide
  Arbitrary<List<List<Instruction>>> threads() {
    return Arbitraries.randomValue(random -> RandomTests.threads(random.nextLong()));
  }

  @Property(seed = "1", tries = 300)
  void strengtheningAllowsNoNewOutcome(
      @ForAll("threads") List<List<Instruction>> threads, @ForAll Model model) {
    for (LitmusTest test : RandomTests.withEachOutcome(threads)) {
      // With no candidate that has the values, no change of order could matter.
      if (model.check(test) instanceof Verdict.Forbidden no && no.rejection().isPresent()) {
        for (Position position : test.positions()) {
          for (Instruction stronger : oneStepStronger(test.instruction(position))) {
            LitmusTest changed = replace(test, position, stronger);
            assertThat(allows(model, changed)).as("%s, from %s", changed, test).isFalse();
          }
        }
      }
    }
  }

  @Property(seed = "2", tries = 300)
  void volatileTestsAreSequentiallyConsistent(
      @ForAll("threads") List<List<Instruction>> threads, @ForAll Model model) {
    List<List<Instruction>> strongest =
        threads.stream()
            .map(thread -> thread.stream().map(ModelPropertiesTest::asVolatile).toList())
            .toList();
    Set<Map<String, Integer>> states = Interleavings.finalStates(strongest);
    for (LitmusTest test : RandomTests.withEachOutcome(strongest)) {
      assertThat(allows(model, test))
          .as("%s", test)
          .isEqualTo(states.stream().anyMatch(s -> Interleavings.shows(s, test.outcome())));
    }
  }

  @Property(seed = "3", tries = 300)
  void everyInterleavingIsAllowed(@ForAll("threads") List<List<Instruction>> threads) {
    Set<String> variables = Set.of("v0", "v1", "v2");
    for (Map<String, Integer> state : Interleavings.finalStates(threads)) {
      List<Condition> outcome = new ArrayList<>();
      state.forEach(
          (name, value) ->
              outcome.add(
                  variables.contains(name)
                      ? new Condition.FinalValue(name, value)
                      : new Condition.Register(name, value)));
      LitmusTest test = new LitmusTest(threads, outcome);
      assertThat(allows(Model.CUMULATIVE, test)).as("%s", test).isTrue();
    }
  }

  @Property(seed = "4", tries = 300)
  void cumulativeAllowsNoMoreThanSpec(@ForAll("threads") List<List<Instruction>> threads) {
    for (LitmusTest test : RandomTests.withEachOutcome(threads)) {
      assertThat(allows(Model.SPEC, test) || !allows(Model.CUMULATIVE, test))
          .as("%s", test)
          .isTrue();
    }
  }

  @Property(seed = "5", tries = 300)
  void aPartialFenceIsAWholeOneWhereOnlyItsPairsCrossIt(
      @ForAll("threads") List<List<Instruction>> threads, @ForAll Model model) {
    List<List<Instruction>> partial = fenced(threads, Fence.STORE_STORE, Fence.LOAD_LOAD);
    List<List<Instruction>> whole = fenced(threads, Fence.RELEASE, Fence.ACQUIRE);
    for (LitmusTest test : RandomTests.withEachOutcome(partial)) {
      assertThat(allows(model, test))
          .as("%s", test)
          .isEqualTo(allows(model, new LitmusTest(whole, test.outcome())));
    }
  }

  private static List<List<Instruction>> fenced(
      List<List<Instruction>> threads, Fence betweenStores, Fence betweenLoads) {
    List<List<Instruction>> fenced = new ArrayList<>();
    for (List<Instruction> thread : threads) {
      Instruction first = thread.get(0);
      Instruction last = thread.get(thread.size() - 1);
      if (first instanceof Store && last instanceof Store) {
        fenced.add(List.of(first, betweenStores, last));
      } else if (first instanceof Load && last instanceof Load) {
        fenced.add(List.of(first, betweenLoads, last));
      } else {
        fenced.add(thread);
      }
    }
    return fenced;
  }

  private static boolean allows(Model model, LitmusTest test) {
    Verdict verdict = model.check(test);
    assertThat(verdict).isNotInstanceOf(Verdict.TooLarge.class);
    return verdict instanceof Verdict.Allowed;
  }

  private static LitmusTest replace(LitmusTest test, Position at, Instruction instruction) {
    List<List<Instruction>> threads = new ArrayList<>(test.threads());
    List<Instruction> thread = new ArrayList<>(threads.get(at.thread()));
    thread.set(at.index(), instruction);
    threads.set(at.thread(), thread);
    return new LitmusTest(threads, test.outcome());
  }

  private static Instruction asVolatile(Instruction instruction) {
    List<Instruction> stronger = oneStepStronger(instruction);
    return stronger.isEmpty() || instruction instanceof Fence
        ? instruction
        : asVolatile(stronger.get(0));
  }

  private static List<Instruction> oneStepStronger(Instruction instruction) {
    List<Instruction> stronger = new ArrayList<>();
    if (instruction instanceof Load i) {
      above(i.order(), AccessOrder.ACQUIRE)
          .forEach(order -> stronger.add(new Load(i.variable(), order, i.register())));
    } else if (instruction instanceof Store i) {
      above(i.order(), AccessOrder.RELEASE)
          .forEach(order -> stronger.add(new Store(i.variable(), order, i.value())));
    } else if (instruction instanceof Cas i) {
      for (UpdateOrder order : above(i.order())) {
        stronger.add(new Cas(i.variable(), i.kind(), order, i.expected(), i.value(), i.register()));
      }
    } else if (instruction instanceof Update i) {
      for (UpdateOrder order : above(i.order())) {
        stronger.add(new Update(i.variable(), i.operation(), order, i.operand(), i.register()));
      }
    } else if (instruction == Fence.LOAD_LOAD) {
      stronger.add(Fence.ACQUIRE);
    } else if (instruction == Fence.STORE_STORE) {
      stronger.add(Fence.RELEASE);
    } else if (instruction != Fence.FULL) {
      stronger.add(Fence.FULL);
    }
    return stronger;
  }

  private static List<AccessOrder> above(AccessOrder order, AccessOrder oneSided) {
    return switch (order) {
      case PLAIN -> List.of(AccessOrder.OPAQUE);
      case OPAQUE -> List.of(oneSided);
      case ACQUIRE, RELEASE -> List.of(AccessOrder.VOLATILE);
      case VOLATILE -> List.of();
    };
  }

  private static List<UpdateOrder> above(UpdateOrder order) {
    return switch (order) {
      case PLAIN -> List.of(UpdateOrder.ACQUIRE, UpdateOrder.RELEASE);
      case ACQUIRE, RELEASE -> List.of(UpdateOrder.VOLATILE);
      case VOLATILE -> List.of();
    };
  }
}
