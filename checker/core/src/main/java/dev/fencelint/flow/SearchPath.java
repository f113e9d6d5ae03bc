package dev.fencelint.flow;

import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One path of a search, with what it has learnt on the way. */
public final class SearchPath {
  private final Node node;
  private final @Nullable SearchPath previous;
  private final Set<Value> tracked;
  final PathState state;

  /** Whether the search has forgotten something about it, so that it may not be feasible. */
  final boolean isVague;

  private @Nullable List<Fact> facts;

  SearchPath(
      Node node,
      @Nullable SearchPath previous,
      Set<Value> tracked,
      PathState state,
      boolean isVague) {
    this.node = node;
    this.previous = previous;
    this.tracked = tracked;
    this.state = state;
    this.isVague = isVague;
  }

  SearchPath then(Node next, PathState after, boolean forgets) {
    return new SearchPath(next, this, tracked, after, isVague || forgets);
  }

  /** The last node so far. */
  public Node node() {
    return node;
  }

  /** All nodes, the start of the search first. */
  public List<Node> nodes() {
    List<Node> nodes = new ArrayList<>();
    for (SearchPath path = this; path != null; path = path.previous) {
      nodes.add(path.node);
    }
    Collections.reverse(nodes);
    return nodes;
  }

  /** What a value is on this path. */
  public Value resolve(Value value) {
    Map<Value, Value> bindings = state.bindings();
    return bindings.isEmpty() ? value : value.map(leaf -> bindings.getOrDefault(leaf, leaf));
  }

  /** Whether a value is a tracked one itself. */
  public boolean is(Value value) {
    return tracked.contains(resolve(value));
  }

  /** Whether a value is computed from a tracked one. */
  public boolean carries(Value value) {
    return resolve(value).mentionsAny(tracked);
  }

  /** Whether a value is a new object or closure that has been given a tracked one. */
  public boolean holds(Value value) {
    return value instanceof Result made
        && made.node().event() instanceof New created
        && (created.operands().stream().anyMatch(this::is)
            || state.stores().entrySet().stream()
                .anyMatch(
                    store ->
                        tracked.contains(store.getValue())
                            && Memory.holderOf(store.getKey()).equals(value)));
  }

  /** The stores whose places still hold a tracked value itself. */
  public Stream<Node> keepers() {
    return state.stores().entrySet().stream()
        .filter(store -> tracked.contains(store.getValue()))
        .map(Map.Entry::getKey);
  }

  /** What the path has tested about the tracked values. */
  public List<Fact> facts() {
    if (facts == null) {
      List<Fact> found = new ArrayList<>();
      for (Map.Entry<Value, Boolean> test : state.tests().entrySet()) {
        if (test.getKey().mentionsAny(tracked)) {
          found.add(new Fact(test.getKey(), test.getValue()));
        }
      }
      facts = found;
    }
    return facts;
  }

  /** Whether a tracked value could have been the given one, for all that the path has tested. */
  public boolean admits(Value value, Value candidate) {
    return facts().stream().allMatch(fact -> fact.given(value, candidate).orElse(true));
  }

  Set<Value> tracked() {
    return tracked;
  }

  /** One way out of a branch on a tracked value, and what it says in terms of that value. */
  public record Test(Node way, Fact fact) {}

  /** The branches on a tracked value that the path has taken, the last one first. */
  public List<Test> tests() {
    List<Test> tests = new ArrayList<>();
    for (SearchPath path = this; path != null; path = path.previous) {
      if (path.node.event() instanceof Assume way && path.carries(way.condition())) {
        tests.add(new Test(path.node, Fact.of(path.resolve(way.condition()))));
      }
    }
    return tests;
  }
}
