package dev.fencelint.ir;

import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Phi;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grows a control-flow graph. */
public final class GraphBuilder {
  private final List<Node> nodes = new ArrayList<>();

  public List<Node> nodes() {
    return List.copyOf(nodes);
  }

  public int size() {
    return nodes.size();
  }

  public Node add(Event event, Span span, Frame frame, List<Node> predecessors) {
    Node node = new Node(nodes.size(), event, span, frame, predecessors);
    nodes.add(node);
    for (Node predecessor : predecessors) {
      predecessor.successors = with(predecessor.successors, node);
    }
    return node;
  }

  /** The ends of a branch's two ways; one that a constant condition rules out is null. */
  public record Ways(@Nullable Node whenTrue, @Nullable Node whenFalse) {}

  public Ways branch(Node from, Value condition, Span span, Frame frame) {
    if (condition instanceof Constant) {
      return condition.equals(Value.ZERO) ? new Ways(null, from) : new Ways(from, null);
    }
    Value test = Folding.isTest(condition) ? condition : Folding.not(Folding.not(condition));
    List<Node> branch = List.of(add(new Branch(test), span, frame, List.of(from)));
    return new Ways(
        add(new Assume(test), span, frame, branch),
        add(new Assume(Folding.not(test)), span, frame, branch));
  }

  /** The value after a merge that has one operand for each predecessor so far. */
  public Value join(Node merge, List<Value> operands) {
    Value first = operands.get(0);
    return Collections.frequency(operands, first) == operands.size() ? first : phi(merge, operands);
  }

  public Value phi(Node merge, List<Value> operands) {
    if (merge.phis.isEmpty()) {
      merge.phis = new ArrayList<>();
    }
    merge.phis.add(new ArrayList<>(operands));
    return new Phi(merge, merge.phis.size() - 1);
  }

  /** Adds an edge back to a loop's head, with one operand for each of its phis. */
  public void closeLoop(Node from, Node head, List<Value> operands) {
    from.successors = with(from.successors, head);
    head.predecessors = with(head.predecessors, from);
    for (int i = 0; i < operands.size(); i++) {
      head.phis.get(i).add(operands.get(i));
    }
  }

  /** Edges are most of a graph's memory, and these lists are half the size of growable ones. */
  private static List<Node> with(List<Node> ends, Node end) {
    if (ends.isEmpty()) {
      return List.of(end);
    }
    Node[] more = ends.toArray(new Node[ends.size() + 1]);
    more[ends.size()] = end;
    return List.of(more);
  }
}
