package dev.fencelint.flow;

import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Phi;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The control flow of one method with its callees inlined: dominance, reachability and loops. */
public final class Graph {
  private final List<Node> nodes;
  private final int[] dominator;

  /** By node: the nearest way out of a branch among its dominators, or else the entry. */
  private final int[] guard;

  /** The nodes from the head of a loop to its end, which take in all that can run twice. */
  private final BitSet withinLoops = new BitSet();

  private final Map<Node, BitSet> reachable = new HashMap<>();
  private final Map<Node, BitSet> loops = new HashMap<>();
  private final @Nullable BitSet[] earlier;
  private @Nullable Map<Value, List<Node>> tests;
  private @Nullable Places places;

  public Graph(List<Node> nodes) {
    this.nodes = nodes;
    earlier = new BitSet[nodes.size()];
    dominator = new int[nodes.size()];
    guard = new int[nodes.size()];
    // One pass is enough, since ids rise along all edges but those that close a structured loop.
    for (Node node : nodes.subList(1, nodes.size())) {
      int common = node.predecessors().get(0).id();
      for (Node predecessor : node.predecessors()) {
        for (int other = predecessor.id(); other < node.id() && other != common; ) {
          if (other > common) {
            other = dominator[other];
          } else {
            common = dominator[common];
          }
        }
      }
      dominator[node.id()] = common;
      guard[node.id()] = nodes.get(common).event() instanceof Assume ? common : guard[common];
      if (node.isLoopHead()) {
        withinLoops.set(node.id(), latch(node).id() + 1);
      }
    }
  }

  public List<Node> nodes() {
    return nodes;
  }

  public Node entry() {
    return nodes.get(0);
  }

  public Places places() {
    if (places == null) {
      places = new Places(this);
    }
    return places;
  }

  /** Whether a node can run twice. */
  public boolean isInLoop(Node node) {
    return withinLoops.get(node.id()) && reaches(node, node);
  }

  /** Whether some path leads from the entry to a node without passing a barrier. */
  public boolean isReachedWithout(Node node, Predicate<Node> barrier) {
    return leadingTo(node, barrier.negate()).get(0);
  }

  /**
   * Whether taking a way leads to a node that the other way may avoid: it dominates the node, or it
   * picks the constant by which a later branch does.
   */
  public boolean decides(Node way, Node node) {
    return dominates(way, node)
        || guards(node)
            .takeWhile(guard -> guard.id() > way.id())
            .anyMatch(guard -> settles(way, guard));
  }

  private boolean settles(Node way, Node guard) {
    Fact fact = Fact.at(guard);
    for (Value input : Provenance.inputs(fact.test())) {
      if (input instanceof Phi phi && !phi.merge().isLoopHead()) {
        for (int i = 0; i < phi.operands().size(); i++) {
          if (dominates(way, phi.merge().predecessors().get(i))
              && fact.given(phi, phi.operands().get(i)).orElse(false)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether every path to {@code node} goes through {@code first}. */
  public boolean dominates(Node first, Node node) {
    int id = node.id();
    while (id > first.id()) {
      id = dominator[id];
    }
    return id == first.id();
  }

  /** The last node before this one that every path to it goes through. */
  public Node dominator(Node node) {
    return nodes.get(dominator[node.id()]);
  }

  /** The nodes that every path to this one goes through, nearest first. */
  public Stream<Node> dominators(Node node) {
    return IntStream.iterate(dominator[node.id()], id -> id > 0, id -> dominator[id])
        .mapToObj(nodes::get);
  }

  /** The ways out of branches that every path to this node takes, nearest first. */
  public Stream<Node> guards(Node node) {
    return IntStream.iterate(guard[node.id()], id -> id > 0, id -> guard[id]).mapToObj(nodes::get);
  }

  /** Whether some path of at least one step leads from one node to the other. */
  public boolean reaches(Node from, Node to) {
    if (!withinLoops.get(from.id())) {
      return precedes(from, to);
    }
    return reachable.computeIfAbsent(from, start -> flood(start, any -> true, false)).get(to.id());
  }

  /** The nodes that paths from here reach, without entering a node that is not open. */
  public Stream<Node> after(Node from, Predicate<Node> open) {
    return nodesIn(flood(from, open, false)).stream();
  }

  /** Whether a path from here comes to a wanted node, without entering a node that is not open. */
  public boolean leadsTo(Node from, Predicate<Node> open, Predicate<Node> wanted) {
    BitSet seen = new BitSet();
    Deque<Node> pending = new ArrayDeque<>();
    for (Node node = from; node != null; node = pending.poll()) {
      for (Node next : node.successors()) {
        if (!seen.get(next.id()) && open.test(next)) {
          if (wanted.test(next)) {
            return true;
          }
          seen.set(next.id());
          pending.add(next);
        }
      }
    }
    return false;
  }

  /** The ids of the open nodes on the paths of open nodes from one node to another. */
  BitSet corridor(Node from, Node to, Predicate<Node> open) {
    int first = withinLoops.previousClearBit(from.id());
    return leadingTo(to, node -> node.id() > first && !node.equals(from) && open.test(node));
  }

  private List<Node> nodesIn(BitSet ids) {
    List<Node> found = new ArrayList<>(ids.cardinality());
    for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
      found.add(nodes.get(id));
    }
    return found;
  }

  /** Whether some path leads from one node to the other without going round a loop. */
  public boolean precedes(Node first, Node node) {
    return first.id() < node.id() && ancestors(node).get(first.id());
  }

  /** The nodes that {@link #precedes precede} this one, in order. */
  public Stream<Node> before(Node node) {
    return ancestors(node).stream().mapToObj(nodes::get);
  }

  /** The nodes before {@code end} in the graph's order that {@code first} precedes. */
  public Stream<Node> between(Node first, Node end) {
    BitSet found = new BitSet();
    found.set(first.id());
    for (int id = first.id(); id >= 0 && id < end.id(); id = found.nextSetBit(id + 1)) {
      for (Node next : nodes.get(id).successors()) {
        if (next.id() > id && next.id() < end.id()) {
          found.set(next.id());
        }
      }
    }
    return found.stream().skip(1).mapToObj(nodes::get);
  }

  /** The nodes of a loop, with its head and the loops within it. */
  public List<Node> loop(Node head) {
    return nodesIn(idsInLoop(head));
  }

  private BitSet idsInLoop(Node head) {
    BitSet inside = loops.get(head);
    if (inside == null) {
      Node latch = latch(head);
      inside = latch.equals(head) ? new BitSet() : leadingTo(latch, node -> node.id() > head.id());
      inside.set(head.id());
      inside.set(latch.id());
      loops.put(head, inside);
    }
    return inside;
  }

  /** The node from which a loop goes round. */
  public static Node latch(Node head) {
    return head.predecessors().get(head.predecessors().size() - 1);
  }

  /** The ways out of all branches whose condition is computed directly from a node's result. */
  public List<Node> waysOn(Node node) {
    return waysOn(node.result());
  }

  public List<Node> waysOn(Value tested) {
    if (tests == null) {
      Map<Value, List<Node>> index = new HashMap<>();
      for (Node way : nodes) {
        if (way.event() instanceof Assume assume) {
          assume
              .condition()
              .forEachLeaf(
                  leaf -> {
                    List<Node> ways = index.computeIfAbsent(leaf, any -> new ArrayList<>(2));
                    if (ways.isEmpty() || !ways.get(ways.size() - 1).equals(way)) {
                      ways.add(way);
                    }
                  });
        }
      }
      tests = index;
    }
    return tests.getOrDefault(tested, List.of());
  }

  /** The ways on which a CAS is known to have succeeded, or to have failed. */
  public List<Node> outcomes(Node cas, boolean success) {
    return waysOn(cas).stream()
        .filter(way -> Fact.at(way).success(cas).equals(Optional.of(success)))
        .toList();
  }

  private BitSet ancestors(Node node) {
    BitSet found = earlier[node.id()];
    if (found == null) {
      found = new BitSet(node.id());
      BitSet pending = new BitSet(node.id() + 1);
      for (int id = node.id(); id >= 0; id = pending.previousSetBit(id - 1)) {
        BitSet known = earlier[id];
        if (known != null) {
          found.or(known);
          pending.andNot(known);
          continue;
        }
        for (Node predecessor : nodes.get(id).predecessors()) {
          if (predecessor.id() < id && !found.get(predecessor.id())) {
            found.set(predecessor.id());
            pending.set(predecessor.id());
          }
        }
      }
      earlier[node.id()] = found;
    }
    return found;
  }

  private static BitSet flood(Node from, Predicate<Node> open, boolean goesBack) {
    BitSet found = new BitSet();
    Deque<Node> pending = new ArrayDeque<>();
    for (Node node = from; node != null; node = pending.poll()) {
      List<Node> ends = goesBack ? node.predecessors() : node.successors();
      for (int i = 0; i < ends.size(); i++) {
        Node next = ends.get(i);
        if (!found.get(next.id()) && open.test(next)) {
          found.set(next.id());
          pending.push(next);
        }
      }
    }
    return found;
  }

  /** The ids of the open nodes from which a path of open nodes leads here. */
  public BitSet leadingTo(Node to, Predicate<Node> open) {
    return flood(to, open, true);
  }

  /** Whether every path from a node ends in an exception. */
  public boolean onlyThrows(Node from) {
    return !leadsTo(from, any -> true, node -> node.isExit() || node.isLoopHead());
  }

  /** The heads of the loops around a node, the innermost first. */
  public Stream<Node> loopsAround(Node node) {
    return withinLoops.get(node.id())
        ? dominators(node)
            .filter(
                head ->
                    head.isLoopHead()
                        && latch(head).id() >= node.id()
                        && idsInLoop(head).get(node.id()))
        : Stream.empty();
  }
}
