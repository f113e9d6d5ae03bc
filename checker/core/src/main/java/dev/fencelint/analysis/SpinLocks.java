package dev.fencelint.analysis;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The variables that one file uses as locks: an update takes one from a constant to a mark of
 * ownership, and a store sets it back.
 */
public final class SpinLocks {

  private final FileFacts file;
  private final Map<Variable, Map<Value, Site>> takers = new HashMap<>();

  SpinLocks(FileFacts file) {
    this.file = file;
  }

  /** The ways out of branches on which this access has taken a lock. */
  public List<Node> takenOn(Site site) {
    Value free =
        freeValue(site).filter(value -> takersOf(site.variable()).containsKey(value)).orElse(null);
    if (free == null) {
      return List.of();
    }
    Node node = site.node();
    return site.access().isCas()
        ? site.graph().outcomes(node, true)
        : site.graph().waysOn(node).stream()
            .filter(way -> Fact.at(way).given(node.result(), free).orElse(false))
            .toList();
  }

  public boolean frees(Site site) {
    return taker(site).isPresent();
  }

  /** An update that takes the lock which this store frees. */
  public Optional<Site> taker(Site store) {
    Value stored = store.access().stored();
    return store.access().writes() && stored instanceof Constant
        ? Optional.ofNullable(takersOf(store.variable()).get(stored))
        : Optional.empty();
  }

  /** From an update that takes a lock without acquiring, to a read that the lock should guard. */
  public Optional<Leg> unfencedUse(Site taker) {
    Predicate<Node> guarded =
        node ->
            node.event() instanceof Access access
                && access.isLoad()
                && access.isPlain()
                && !access.isFinal()
                && !taker.sameVariable(node)
                && !taker.at(node).isPrivate();
    Predicate<Node> ends =
        node ->
            Follows.isLoadFence(node)
                || taker.samePlace(node)
                || (taker.method().synchronizes(node) && !(node.event() instanceof Assume));
    return takenOn(taker).stream()
        .flatMap(way -> taker.paths().find(way, guarded, ends).stream())
        .map(trail -> Leg.of(taker, trail))
        .filter(leg -> leg.path().stream().noneMatch(Follows::isLoadFence))
        .findFirst();
  }

  /**
   * From a write under a lock, or from a caller that holds it, to the relaxed store that frees it.
   */
  public Optional<Leg> unreleasedSection(Site store) {
    Graph graph = store.graph();
    boolean takesItself =
        graph
            .before(store.node())
            .anyMatch(node -> store.sameVariable(node) && !takenOn(store.at(node)).isEmpty());
    Stream<Node> writes =
        graph
            .before(store.node())
            .filter(
                node ->
                    node.event() instanceof Access access
                        ? access.writes()
                            && access.mode().write().isRelaxed()
                            && !store.sameVariable(node)
                            && !store.at(node).isPrivate()
                        : node.event() instanceof Call call && call.role() == Role.NONE)
            .filter(node -> !takesItself || store.at(node).isLocked())
            .sorted(Comparator.comparing(node -> -node.id()));
    return Stream.concat(writes, takesItself ? Stream.empty() : Stream.of(graph.entry()))
        .flatMap(node -> Leg.between(store.at(node), store, Publications::isStoreFence).stream())
        .findFirst();
  }

  /**
   * By each value that means free, and that a store sets again, the first update that takes the
   * lock.
   */
  private Map<Value, Site> takersOf(Variable variable) {
    Map<Value, Site> known = takers.get(variable);
    if (known == null) {
      Map<Value, Site> found = new HashMap<>();
      Set<Value> freed = new HashSet<>();
      for (Site site : file.sites(variable)) {
        freeValue(site).ifPresent(free -> found.putIfAbsent(free, site));
      }
      for (Site site : file.sites(variable)) {
        Access access = site.access();
        if (access.writes()
            && found.containsKey(access.stored())
            && (!access.isCas() || access.expected() instanceof Constant)
            && !site.method().isConstructing()
            && !site.method().initializesClass()) {
          freed.add(access.stored());
        }
      }
      found.keySet().retainAll(freed);
      takers.put(variable, found);
      known = found;
    }
    return known;
  }

  /** If the access could take a lock, the value that means free. */
  private static Optional<Value> freeValue(Site site) {
    Access access = site.access();
    if (!access.isUpdate()) {
      return Optional.empty();
    }
    Value mark = access.stored();
    boolean owner = Graph.isCurrentThread(mark);
    Value free = access.isCas() ? access.expected() : Value.ZERO;
    boolean marks = owner || (Folding.number(mark) != null && !mark.equals(Value.ZERO));
    return free instanceof Constant && marks && !mark.equals(free)
        ? Optional.of(free)
        : Optional.empty();
  }
}
