package dev.fencelint.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fencelint.Sources;
import dev.fencelint.facts.MethodFacts;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Node;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The graph's quick answers are those of a plain search. */
final class GraphTest {
  @Test
  void inEveryMethodOfTheCases() throws IOException {
    List<MethodFacts> methods = Sources.methodsOfCases();
    assertThat(methods)
        .anyMatch(method -> method.graph().nodes().stream().anyMatch(Node::isLoopHead));
    for (MethodFacts method : methods) {
      Graph graph = method.graph();
      for (Node node : graph.nodes()) {
        if (node.isLoopHead()) {
          assertThat(graph.loop(node))
              .as("a loop of %s", method.method())
              .allMatch(inside -> graph.reaches(inside, node))
              .allMatch(
                  inside -> !inside.isLoopHead() || graph.loop(node).contains(Graph.latch(inside)));
        }
        assertThat(graph.nodes().stream().filter(to -> graph.reaches(node, to)).toList())
            .as("reached in %s", method.method())
            .isEqualTo(graph.after(node, any -> true).toList());
        assertThat(graph.guards(node).toList())
            .as("guards in %s", method.method())
            .isEqualTo(
                graph.dominators(node).filter(way -> way.event() instanceof Assume).toList());
      }
    }
  }
}
