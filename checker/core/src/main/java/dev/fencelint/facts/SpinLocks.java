package dev.fencelint.facts;

import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The variables that one file uses as locks: an update takes one from a constant to a mark of
 * ownership, and a store sets it back.
 */
public final class SpinLocks {

  private final Function<Variable, List<Site>> sites;
  private final Map<Variable, Map<Value, Site>> takers = new HashMap<>();

  public SpinLocks(Function<Variable, List<Site>> sites) {
    this.sites = sites;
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

  /**
   * By each value that means free, and that a store sets again, the first update that takes the
   * lock.
   */
  private Map<Value, Site> takersOf(Variable variable) {
    Map<Value, Site> known = takers.get(variable);
    if (known == null) {
      Map<Value, Site> found = new HashMap<>();
      Set<Value> freed = new HashSet<>();
      for (Site site : sites.apply(variable)) {
        freeValue(site).ifPresent(free -> found.putIfAbsent(free, site));
      }
      for (Site site : sites.apply(variable)) {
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
    boolean owner = Provenance.isCurrentThread(mark);
    Value free = access.isCas() ? access.expected() : Value.ZERO;
    boolean marks = owner || (Folding.number(mark) != null && !mark.equals(Value.ZERO));
    return free instanceof Constant && marks && !mark.equals(free)
        ? Optional.of(free)
        : Optional.empty();
  }
}
