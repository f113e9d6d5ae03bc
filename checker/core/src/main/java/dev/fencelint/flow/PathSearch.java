package dev.fencelint.flow;

import dev.fencelint.ir.Bound;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Phi;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one solver behind questions of the form "is there a path on which...". It walks a graph
 * breadth first, and follows chosen values through merges and memory.
 *
 * <p>Where too many paths meet it forgets how they differ, and drops none. What it then finds, it
 * confirms on a path of which nothing is forgotten.
 */
public final class PathSearch {
  /** A merge is entered in this many states before facts are forgotten. */
  private static final int EXACT_STATES = 6;

  /** Past this many, which differ in the tracked values themselves, the search is cut. */
  private static final int MOST_STATES = 64;

  /** What a search does at a node. */
  public enum Step {
    GO,
    STOP,
    FOUND
  }

  private final Graph graph;
  private final Liveness liveness;
  private final PathSteps steps;
  private final Cuts cuts;

  /** By the nodes avoided: others that no path from the entry reaches. */
  private final Map<List<Node>, List<Node>> closedBy = new HashMap<>();

  private int droppedPaths;

  public PathSearch(Graph graph, Cuts cuts) {
    this.graph = graph;
    this.liveness = new Liveness(graph);
    this.steps = new PathSteps(graph, liveness);
    this.cuts = cuts;
  }

  /**
   * The shortest path from after {@code start} to a node that is found. The visitor may see a node
   * again.
   */
  public Optional<SearchPath> search(
      Node start, Set<Value> tracked, Function<SearchPath, Step> visitor) {
    List<SearchPath> found = new ArrayList<>();
    run(start, tracked, visitor, path -> found.add(path));
    return found.stream().findFirst();
  }

  /**
   * Every path to a node that is found, going on past each. Some may be infeasible, so a search
   * must confirm what is to be reported.
   */
  public List<SearchPath> candidates(
      Node start, Set<Value> tracked, Function<SearchPath, Step> visitor) {
    cuts.search();
    List<SearchPath> found = new ArrayList<>();
    walk(origin(start, tracked, Stream.empty()), visitor, path -> !found.add(path));
    return found;
  }

  /** A path to one node that passes no barrier, and is accepted there. */
  public Optional<SearchPath> between(
      Node start,
      Node end,
      Set<Value> tracked,
      Predicate<Node> barrier,
      Predicate<SearchPath> accepted) {
    if (!graph.reaches(start, end)) {
      return Optional.empty();
    }
    BitSet open = graph.corridor(start, end, barrier.negate());
    return search(
        start,
        tracked,
        path -> {
          if (path.node().equals(end) && accepted.test(path)) {
            return Step.FOUND;
          }
          return open.get(path.node().id()) ? Step.GO : Step.STOP;
        });
  }

  public Optional<SearchPath> between(Node start, Node end, Predicate<Node> barrier) {
    return between(start, end, Set.of(), barrier, path -> true);
  }

  /** Whether a path leads from the entry to a node without passing some others. */
  public boolean isReachedWithout(Node end, List<Node> avoided) {
    cuts.search();
    List<Node> closed = closedBy.computeIfAbsent(avoided, any -> new ArrayList<>());
    if (closed.stream().anyMatch(node -> graph.dominates(node, end))) {
      return false;
    }
    BitSet open = graph.corridor(graph.entry(), end, node -> !avoided.contains(node));
    if (isReachedAtFirstTry(end, open)) {
      return true;
    }
    BitSet reached = new BitSet();
    Function<SearchPath, Step> visitor =
        path -> {
          reached.set(path.node().id());
          return path.node().equals(end)
              ? Step.FOUND
              : open.get(path.node().id()) ? Step.GO : Step.STOP;
        };
    int dropped = droppedPaths;
    if (search(graph.entry(), Set.of(), visitor).isPresent()) {
      return true;
    } else if (droppedPaths > dropped) {
      return false;
    }
    graph
        .dominators(end)
        .filter(node -> open.get(node.id()) && !reached.get(node.id()))
        .reduce((near, far) -> far)
        .ifPresent(closed::add);
    return false;
  }

  /** Goes depth first, and enters each node once. */
  private boolean isReachedAtFirstTry(Node end, BitSet open) {
    BitSet untried = (BitSet) open.clone();
    untried.set(end.id());
    Deque<SearchPath> pending = new ArrayDeque<>();
    for (SearchPath path = origin(graph.entry(), Set.of(), Stream.empty());
        path != null;
        path = pending.poll()) {
      for (Node next : path.node().successors()) {
        PathState state = untried.get(next.id()) ? steps.enter(path, next) : null;
        if (state != null && next.equals(end)) {
          return true;
        } else if (state != null) {
          untried.clear(next.id());
          pending.push(path.then(next, state, false));
        }
      }
    }
    return false;
  }

  /** The ids of the nodes that paths may reach, those at which they stop included. */
  public BitSet reached(Node start, Predicate<Node> stops) {
    BitSet reached = new BitSet();
    search(
        start,
        Set.of(),
        path -> {
          reached.set(path.node().id());
          return stops.test(path.node()) ? Step.STOP : Step.GO;
        });
    return reached;
  }

  /** A path to a wanted node that passes no barrier. */
  public Optional<SearchPath> find(Node start, Predicate<Node> wanted, Predicate<Node> barrier) {
    return search(
        start,
        Set.of(),
        path ->
            wanted.test(path.node())
                ? Step.FOUND
                : barrier.test(path.node()) ? Step.STOP : Step.GO);
  }

  public boolean isUsed(Node node) {
    return liveness.isUsedFrom(node.result(), node);
  }

  /** Whether nothing further along a path can use a tracked value. */
  public boolean isSpent(SearchPath path) {
    Node node = path.node();
    return path.state.stores().isEmpty()
        && path.tracked().stream().noneMatch(value -> liveness.isUsedFrom(value, node))
        && path.state.bindings().keySet().stream()
            .noneMatch(key -> liveness.isUsedFrom(key, node) && path.carries(key));
  }

  private void run(
      Node start,
      Set<Value> tracked,
      Function<SearchPath, Step> visitor,
      Predicate<SearchPath> isEnough) {
    SearchPath origin = origin(start, tracked, Stream.empty());
    cuts.search();
    Set<Node> settled = new HashSet<>();
    walk(
        origin,
        visitor,
        path -> {
          if (!path.isVague) {
            return isEnough.test(path);
          }
          Optional<SearchPath> exact = replay(origin, path, visitor);
          if (exact.isEmpty() && settled.add(path.node())) {
            exact = confirm(origin, path.node(), visitor);
          }
          return exact.filter(isEnough).isPresent();
        });
  }

  /** Searches again for one node, knowing from the start which way each of its guards must go. */
  private Optional<SearchPath> confirm(
      SearchPath origin, Node end, Function<SearchPath, Step> visitor) {
    Stream<Node> needed =
        graph.guards(end).filter(way -> !Fact.at(way).test().mentions(this::mayChange));
    BitSet open = graph.leadingTo(end, node -> true);
    List<SearchPath> reached = new ArrayList<>();
    walk(
        origin(origin.node(), origin.tracked(), needed),
        path -> {
          Step step =
              path.node().equals(end) || open.get(path.node().id())
                  ? visitor.apply(path)
                  : Step.STOP;
          return step == Step.FOUND && !path.node().equals(end) ? Step.GO : step;
        },
        path -> reached.add(path) && replay(origin, path, visitor).isPresent());
    Optional<SearchPath> exact =
        reached.isEmpty()
            ? Optional.empty()
            : replay(origin, reached.get(reached.size() - 1), visitor);
    if (exact.isEmpty() && !reached.isEmpty()) {
      cuts.meet(Bound.PATH_STATES);
    }
    return exact;
  }

  private boolean mayChange(Value leaf) {
    Node definition = Provenance.definition(leaf);
    return leaf instanceof Phi || (definition != null && graph.isInLoop(definition));
  }

  /**
   * The same nodes with nothing forgotten, if a thread can take them and the visitor still finds
   * the last.
   */
  private Optional<SearchPath> replay(
      SearchPath origin, SearchPath vague, Function<SearchPath, Step> visitor) {
    SearchPath path = origin;
    List<Node> nodes = vague.nodes();
    for (Node node : nodes.subList(1, nodes.size())) {
      PathState state = steps.enter(path, node);
      if (state == null) {
        return Optional.empty();
      }
      path = path.then(node, state, false);
    }
    return Optional.of(path).filter(exact -> visitor.apply(exact) == Step.FOUND);
  }

  private SearchPath origin(Node start, Set<Value> tracked, Stream<Node> later) {
    Map<Value, Boolean> known = new HashMap<>();
    Stream.concat(later, Stream.concat(Stream.of(start), graph.guards(start)))
        .filter(node -> node.event() instanceof Assume)
        .map(Fact::at)
        .filter(
            fact ->
                !fact.test().mentions(Value.UNKNOWN)
                    && steps.matters(fact.test(), start, tracked, Map.of()))
        .forEach(fact -> known.put(fact.test(), fact.holds()));
    return new SearchPath(start, null, tracked, new PathState(Map.of(), known, Map.of()), false);
  }

  private void walk(
      SearchPath origin, Function<SearchPath, Step> visitor, Predicate<SearchPath> isEnough) {
    BitSet definitions = new BitSet();
    for (Value value : origin.tracked()) {
      Node definition = Provenance.definition(value);
      if (definition != null) {
        definitions.set(definition.id());
      }
    }
    Map<Node, List<PathState>> seen = new HashMap<>();
    Deque<SearchPath> pending = new ArrayDeque<>(List.of(origin));
    while (!pending.isEmpty()) {
      SearchPath path = pending.remove();
      List<Node> successors = path.node().successors();
      for (int i = 0; i < successors.size(); i++) {
        Node next = successors.get(i);
        PathState state = definitions.get(next.id()) ? null : steps.enter(path, next);
        SearchPath longer =
            state == null
                ? null
                : next.event() instanceof Merge
                    ? meet(path, next, state, seen.computeIfAbsent(next, node -> new ArrayList<>()))
                    : path.then(next, state, false);
        Step step = longer == null ? Step.STOP : visitor.apply(longer);
        if (longer != null && step != Step.STOP) {
          if (step == Step.FOUND && isEnough.test(longer)) {
            return;
          }
          pending.add(longer);
        }
      }
    }
  }

  /** The path into a merge; null if another has been there in the same state. */
  private @Nullable SearchPath meet(
      SearchPath path, Node merge, PathState exact, List<PathState> earlier) {
    if (exact.isAmong(earlier)) {
      return null;
    }
    PathState state =
        earlier.size() < EXACT_STATES ? exact : exact.forgetting(earlier, path.tracked());
    boolean forgets = !state.isLike(exact);
    if (forgets && state.isAmong(earlier)) {
      return null;
    } else if (earlier.size() >= MOST_STATES) {
      cuts.meet(Bound.PATH_STATES);
      droppedPaths++;
      return null;
    }
    earlier.add(state);
    return path.then(merge, state, forgets);
  }
}
