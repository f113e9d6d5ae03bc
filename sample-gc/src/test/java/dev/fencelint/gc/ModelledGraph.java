package dev.fencelint.gc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A random graph on the heap, and its twin of Java objects, to which every change is made too. */
final class ModelledGraph {
  private static final int VARIABLES = 8;
  private static final int MAX_NODES = 150;
  static final int MAX_REFERENCES = 3;
  static final int MAX_PAYLOAD = 4;
  static final int ROOTS = VARIABLES + MAX_NODES + 1;
  static final int MAX_LIVE_WORDS = MAX_NODES * (1 + MAX_REFERENCES + MAX_PAYLOAD);

  private static final class Node {
    final @Nullable Node[] references;
    final long[] payload;

    Node(int references, int payloadWords) {
      this.references = new Node[references];
      this.payload = new long[payloadWords];
    }
  }

  private final Random random;
  private final List<Root> variables = new ArrayList<>();
  private final @Nullable Node[] model = new Node[VARIABLES];
  private final List<Root> pins = new ArrayList<>();
  private final Root probe;

  ModelledGraph(Heap heap, long seed) {
    random = new Random(seed);
    probe = heap.newRoot();
    for (int i = 0; i < VARIABLES; i++) {
      variables.add(heap.newRoot());
    }
    for (int i = 0; i < MAX_NODES; i++) {
      pins.add(heap.newRoot());
    }
  }

  /** Makes random changes, but allocates no more nodes than {@link #verify} can pin. */
  void mutate(Mutator mutator, int steps) {
    int budget = MAX_NODES - reachable().size();
    for (int step = 0; step < steps; step++) {
      int a = random.nextInt(VARIABLES);
      int b = random.nextInt(VARIABLES);
      Node holder = model[a];
      int choice = random.nextInt(10);
      if (choice < 2 && budget > 0) {
        budget--;
        allocate(mutator, a);
      } else if (choice < 4) {
        mutator.allocate(probe, MAX_REFERENCES, random.nextInt(MAX_PAYLOAD + 1));
        mutator.store(probe, 0, variables.get(a));
        mutator.clear(probe);
      } else if (holder == null) {
        mutator.assign(variables.get(a), variables.get(b));
        model[a] = model[b];
      } else if (choice < 8 && holder.references.length > 0) {
        int field = random.nextInt(holder.references.length);
        if (choice == 7 && holder.references[field] != null) {
          mutator.load(variables.get(b), variables.get(a), field);
          model[b] = holder.references[field];
        } else {
          mutator.store(variables.get(a), field, variables.get(b));
          holder.references[field] = model[b];
        }
      } else if (holder.payload.length > 0) {
        int index = random.nextInt(holder.payload.length);
        holder.payload[index] = random.nextLong();
        mutator.writePayload(variables.get(a), index, holder.payload[index]);
      }
    }
  }

  /** The new node adopts the variable's old one where it can, so that the graph grows. */
  private void allocate(Mutator mutator, int variable) {
    Node node = new Node(random.nextInt(MAX_REFERENCES + 1), random.nextInt(MAX_PAYLOAD + 1));
    mutator.allocate(probe, node.references.length, node.payload.length);
    if (node.references.length > 0) {
      mutator.store(probe, 0, variables.get(variable));
      node.references[0] = model[variable];
    }
    mutator.assign(variables.get(variable), probe);
    mutator.clear(probe);
    model[variable] = node;
  }

  /** Asserts a one-to-one match of objects to nodes that keeps every edge and payload word. */
  void verify(Mutator mutator) {
    IdentityHashMap<Node, Root> matched = new IdentityHashMap<>();
    Deque<Map.Entry<Node, Root>> pending = new ArrayDeque<>();
    for (int i = 0; i < VARIABLES; i++) {
      match(mutator, model[i], variables.get(i), matched, pending);
    }
    while (!pending.isEmpty()) {
      Map.Entry<Node, Root> next = pending.pop();
      Node node = next.getKey();
      for (int i = 0; i < node.payload.length; i++) {
        assertThat(mutator.readPayload(next.getValue(), i)).isEqualTo(node.payload[i]);
      }
      for (int field = 0; field < node.references.length; field++) {
        mutator.load(probe, next.getValue(), field);
        match(mutator, node.references[field], probe, matched, pending);
      }
    }
    matched.values().forEach(mutator::clear);
    mutator.clear(probe);
  }

  private void match(
      Mutator mutator,
      @Nullable Node node,
      Root actual,
      IdentityHashMap<Node, Root> matched,
      Deque<Map.Entry<Node, Root>> pending) {
    assertThat(mutator.isNull(actual)).as("is null").isEqualTo(node == null);
    if (node == null) {
      return;
    }
    Root known = matched.get(node);
    if (known != null) {
      assertThat(mutator.isSame(actual, known)).as("one node is one object").isTrue();
      return;
    }
    assertThat(matched.values().stream().anyMatch(other -> mutator.isSame(actual, other)))
        .as("two nodes share an object")
        .isFalse();
    Root pin = pins.get(matched.size());
    mutator.assign(pin, actual);
    matched.put(node, pin);
    pending.add(Map.entry(node, pin));
  }

  /** What a collection should find alive. */
  Census census() {
    return reachable().stream()
        .map(node -> new Census(1, 1 + node.references.length + node.payload.length))
        .reduce(Census.EMPTY, Census::plus);
  }

  private Set<Node> reachable() {
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    visit(model, seen);
    return seen;
  }

  private static void visit(@Nullable Node[] nodes, Set<Node> seen) {
    for (Node node : nodes) {
      if (node != null && seen.add(node)) {
        visit(node.references, seen);
      }
    }
  }
}
