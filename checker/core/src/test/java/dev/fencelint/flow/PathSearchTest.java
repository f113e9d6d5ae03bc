package dev.fencelint.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.Sources;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.ir.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The searches that take short cuts answer as one that walks the whole graph does. */
final class PathSearchTest {
  private static final int QUESTIONS = 8;

  private final Random random = new Random(1);
  private final Set<Boolean> answers = new HashSet<>();

  @Test
  void betweenTwoNodes() throws IOException {
    for (MethodFacts method : Sources.methodsOfCases()) {
      for (int question = 0; question < QUESTIONS; question++) {
        Node start = anyOf(method);
        Node end = anyOf(method);
        List<Node> avoided = someOf(method);
        boolean isReached =
            method
                .paths()
                .find(start, end::equals, node -> node.equals(start) || avoided.contains(node))
                .isPresent();
        answers.add(isReached);
        assertThat(method.paths().between(start, end, avoided::contains).isPresent())
            .as("%s to %s without %s in %s", start, end, avoided, method.method())
            .isEqualTo(isReached);
      }
    }
    assertThat(answers).hasSize(2);
  }

  @Test
  void fromTheEntryWhateverWasAskedBefore() throws IOException {
    for (MethodFacts method : Sources.methodsOfCases()) {
      List<Node> avoided = someOf(method);
      for (Node end : method.accesses()) {
        boolean isReached =
            method.paths().find(method.graph().entry(), end::equals, avoided::contains).isPresent();
        answers.add(isReached);
        assertThat(method.paths().isReachedWithout(end, avoided))
            .as("%s without %s in %s", end, avoided, method.method())
            .isEqualTo(isReached);
      }
    }
    assertThat(answers).hasSize(2);
  }

  @Test
  void towardsGoalsWhateverWasAskedBefore() throws IOException {
    for (MethodFacts method : Sources.methodsOfCases()) {
      Predicate<Node> isGoal = someOf(method)::contains;
      Predicate<Node> barrier = someOf(method)::contains;
      Approach approach = new Approach(isGoal, barrier);
      for (int question = 0; question < QUESTIONS; question++) {
        Node from = anyOf(method);
        if (!barrier.test(from) && !isGoal.test(from)) {
          boolean isOpen = method.graph().after(from, isGoal.or(barrier.negate())).anyMatch(isGoal);
          answers.add(isOpen);
          assertThat(approach.isOpenAt(from))
              .as("%s in %s", from, method.method())
              .isEqualTo(isOpen);
        }
      }
    }
    assertThat(answers).hasSize(2);
  }

  private Node anyOf(MethodFacts method) {
    List<Node> nodes = method.graph().nodes();
    return nodes.get(random.nextInt(nodes.size()));
  }

  private List<Node> someOf(MethodFacts method) {
    List<Node> some = new ArrayList<>();
    for (int count = random.nextInt(3); count >= 0; count--) {
      some.add(anyOf(method));
    }
    return some;
  }
}
