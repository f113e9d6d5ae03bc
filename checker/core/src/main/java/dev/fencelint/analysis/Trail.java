package dev.fencelint.analysis;

import dev.fencelint.ir.Node;
import dev.fencelint.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One feasible path of a search, with what it has learnt on the way. */
public final class Trail {
  /** Which operand each phi took, and how tests came out. */
  static final class State {
    private final Map<Value, Value> phis;
    private final Map<Value, Boolean> tests;
    private @Nullable List<Fact> facts;

    State(Map<Value, Value> phis, Map<Value, Boolean> tests) {
      this.phis = phis;
      this.tests = tests;
    }

    Map<Value, Value> phis() {
      return phis;
    }

    Map<Value, Boolean> tests() {
      return tests;
    }

    boolean isLike(State other) {
      return phis.equals(other.phis) && tests.equals(other.tests);
    }
  }

  private final Node node;
  private final @Nullable Trail previous;
  private final Set<Value> tracked;
  final State state;

  Trail(Node node, @Nullable Trail previous, Set<Value> tracked, State state) {
    this.node = node;
    this.previous = previous;
    this.tracked = tracked;
    this.state = state;
  }

  /** The last node so far. */
  public Node node() {
    return node;
  }

  /** All nodes, the start of the search first. */
  public List<Node> nodes() {
    List<Node> nodes = new ArrayList<>();
    for (Trail trail = this; trail != null; trail = trail.previous) {
      nodes.add(trail.node);
    }
    Collections.reverse(nodes);
    return nodes;
  }

  /** What a value is on this path. */
  public Value resolve(Value value) {
    return state.phis().isEmpty()
        ? value
        : value.map(leaf -> state.phis().getOrDefault(leaf, leaf));
  }

  /** Whether a value is a tracked one itself. */
  public boolean is(Value value) {
    return tracked.contains(resolve(value));
  }

  /** Whether a value is computed from a tracked one. */
  public boolean carries(Value value) {
    return resolve(value).mentions(tracked::contains);
  }

  /** What the path has tested about the tracked values. */
  public List<Fact> facts() {
    List<Fact> facts = state.facts;
    if (facts == null) {
      facts =
          state.tests().entrySet().stream()
              .filter(test -> test.getKey().mentions(tracked::contains))
              .map(test -> new Fact(test.getKey(), test.getValue()))
              .toList();
      state.facts = facts;
    }
    return facts;
  }

  /** Whether a tracked value could have been the given one, for all that the path has tested. */
  public boolean admits(Value value, Value candidate) {
    for (Fact fact : facts()) {
      if (!fact.given(value, candidate).orElse(true)) {
        return false;
      }
    }
    return true;
  }

  Set<Value> tracked() {
    return tracked;
  }
}
