package dev.fencelint.flow;

import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Unknown;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How far into a graph each value still matters, so that a search can forget it after that. */
final class Liveness {
  private final List<Node> loopHeads;
  private final Map<Value, Integer> lastUse = new HashMap<>();
  private final Map<Value, Integer> lastTest = new HashMap<>();
  private final Map<Value, Integer> lastTestOfAll = new HashMap<>();

  Liveness(Graph graph) {
    loopHeads = graph.nodes().stream().filter(Node::isLoopHead).toList();
    for (Node node : graph.nodes()) {
      for (Value operand : node.event().operands()) {
        use(lastUse, operand, node.id());
        if (node.event() instanceof Branch) {
          use(lastTest, operand, node.id());
        }
      }
    }
  }

  boolean isUsedFrom(Value leaf, Node node) {
    return lastUse.getOrDefault(leaf, -1) >= node.id();
  }

  boolean isTestedFrom(Value leaf, Node node) {
    return lastTest.getOrDefault(leaf, -1) >= node.id();
  }

  /** Whether all that a test is computed from is still to be tested. */
  boolean isAllTestedFrom(Value test, Node node) {
    Integer last = lastTestOfAll.get(test);
    if (last == null) {
      List<Integer> lasts = new ArrayList<>(List.of(Integer.MAX_VALUE));
      test.forEachLeaf(
          leaf ->
              lasts.add(
                  leaf instanceof Constant ? Integer.MAX_VALUE : lastTest.getOrDefault(leaf, -1)));
      last = Collections.min(lasts);
      lastTestOfAll.put(test, last);
    }
    return last >= node.id();
  }

  private void use(Map<Value, Integer> last, Value value, int at) {
    record Use(Value value, int at) {}
    Deque<Use> pending = new ArrayDeque<>(List.of(new Use(value, at)));
    while (!pending.isEmpty()) {
      Use use = pending.pop();
      use.value()
          .forEachLeaf(
              leaf -> {
                if (leaf instanceof Constant || leaf instanceof Unknown) {
                  return;
                }
                if (leaf instanceof FinalField held) {
                  pending.push(new Use(held.holder(), use.at()));
                }
                int until = endOfLoops(leaf, use.at());
                Integer known = last.get(leaf);
                if (known == null || known < until) {
                  last.put(leaf, until);
                }
                if (known == null && leaf instanceof Phi phi) {
                  phi.operands()
                      .forEach(
                          operand ->
                              pending.push(
                                  new Use(operand, Math.max(until, lastPredecessor(phi.merge())))));
                }
              });
    }
  }

  /** A use in a loop that does not define the value comes round again. */
  private int endOfLoops(Value leaf, int at) {
    Node definition = Provenance.definition(leaf);
    for (Node head : loopHeads) {
      if ((definition == null || definition.id() < head.id())
          && head.id() <= at
          && at <= lastPredecessor(head)) {
        return lastPredecessor(head);
      }
    }
    return at;
  }

  private static int lastPredecessor(Node merge) {
    return merge.predecessors().get(merge.predecessors().size() - 1).id();
  }
}
