package dev.fencelint.threads;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.Contract;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Tells which accesses belong to the one thread that owns an index. To load an atomic variable and
 * then store it, with no lock or CAS, is right only if no other thread does the same.
 */
public final class Owners {
  private final AccessIndex index;
  private final Map<MethodFacts, List<Site>> ownedStores = new HashMap<>();
  private final Map<Variable, Boolean> ownable = new HashMap<>();

  public Owners(AccessIndex index) {
    this.index = index;
  }

  /** Whether a relaxed load is by the thread that writes its variable. */
  public boolean isOwners(Site load) {
    if (!load.access().isLoad() || load.access().mode().read().acquires()) {
      return false;
    }
    return load.variable().isDeclared(Contract.SINGLE_WRITER)
        ? load.siblings().stream().anyMatch(Node::writes) || isOwnersMode(load)
        : ownedWith(load).anyMatch(store -> load.samePlace(store.node()))
            || isOwnersMode(load)
            || changesOwnedObject(load);
  }

  /** Whether two accesses are one thread's, since both go with the stores of one index. */
  boolean areOneThreads(Site first, Site second) {
    if (second.variable().isDeclared(Contract.SINGLE_WRITER) && isOwners(second)) {
      return true;
    } else if (first.access().isUpdate() || second.access().isUpdate()) {
      return false;
    } else if (first.variable().equals(second.variable()) && isOwners(second)) {
      // A store that no load precedes may be any thread's, unless it only sets things up.
      return first.isBareAccessor()
          || first.access().stored() instanceof Constant
          || ownedWith(first).findAny().isPresent()
          || first.graph().before(first.node()).anyMatch(first::sameVariable);
    }
    return indexStoresWith(first)
        .anyMatch(
            mine ->
                indexStoresWith(second)
                    .anyMatch(
                        theirs ->
                            mine.variable().equals(theirs.variable())
                                && !mine.isInOtherObjectThan(theirs)));
  }

  /**
   * The owned variables that speak for the other accesses of a path. An owner by election, or of
   * one element, owns no more than that.
   */
  private Stream<Variable> indexesWith(Site site) {
    return indexStoresWith(site).map(Site::variable);
  }

  private Stream<Site> indexStoresWith(Site site) {
    return ownedWith(site)
        .filter(
            store ->
                !(store.access().target() instanceof ElementOf)
                    && !isElected(store)
                    && !site.sameVariable(store.node()));
  }

  private Stream<Site> ownedWith(Site site) {
    Graph graph = site.graph();
    return ownedStores.computeIfAbsent(site.method(), this::findOwnedStores).stream()
        .filter(store -> store.root().equals(site.root()))
        .filter(
            store ->
                store.equals(site)
                    || graph.reaches(site.node(), store.node())
                    || graph.reaches(store.node(), site.node()))
        .filter(
            store ->
                !(site.samePlace(store.node())
                    && site.access().isLoad()
                    && (isAwaited(site) || isHandedOver(site, store))));
  }

  /**
   * Clearing a variable shows nothing: that is how a consumer takes what another thread put there.
   */
  private List<Site> findOwnedStores(MethodFacts method) {
    return method
        .sites()
        .filter(
            store ->
                store.access().isStore()
                    && !store.access().stored().equals(Value.NULL)
                    && store.siblings().size() > 1)
        .filter(
            store ->
                store
                    .graph()
                    .dominators(store.node())
                    .filter(node -> store.samePlace(node) && node.access().isLoad())
                    .anyMatch(load -> isOwnValue(store.at(load), store)))
        .filter(
            store ->
                !store.isLocked()
                    && !store.isPrivate()
                    && (isOwnable(store.variable()) || isOwnableInstance(store)))
        .toList();
  }

  private static boolean isOwnValue(Site load, Site store) {
    return Provenance.inputs(store.access().stored()).contains(load.node().result())
        ? !isHandedOver(load, store)
        : testsBefore(load, store).findAny().isEmpty();
  }

  /**
   * Whether the store is made only on finding one certain value or tag, which another thread has
   * left.
   */
  private static boolean isHandedOver(Site load, Site store) {
    Value loaded = load.node().result();
    return testsBefore(load, store)
        .anyMatch(
            fact ->
                fact.masks(loaded)
                    || (fact.holds()
                        && fact.test() instanceof Operation test
                        && test.operator() == Operator.EQUAL));
  }

  private static Stream<Fact> testsBefore(Site load, Site store) {
    return store
        .graph()
        .guards(store.node())
        .map(Fact::at)
        .filter(fact -> Provenance.inputs(fact.test()).contains(load.node().result()));
  }

  /** Whether a loop that does not write the variable tests it again and again. */
  private static boolean isAwaited(Site load) {
    Graph graph = load.graph();
    return !graph.waysOn(load.node()).isEmpty()
        && graph
            .loopsAround(load.node())
            .limit(1)
            .anyMatch(head -> graph.loop(head).stream().noneMatch(Node::writes));
  }

  private static boolean isElected(Site store) {
    return store
        .graph()
        .guards(store.node())
        .flatMap(way -> Provenance.inputs(Fact.at(way).test()).stream())
        .anyMatch(input -> input instanceof Result result && result.node().writes());
  }

  /**
   * A class of counters offers updates to all its users, which says nothing of the one that a final
   * field holds.
   */
  private boolean isOwnableInstance(Site store) {
    return store.isAtomic()
        && store.access().target() instanceof FieldOf of
        && of.holder() instanceof FinalField held
        && !held.field().isOuter()
        && index
            .writers(store.variable())
            .filter(other -> other.access().isUpdate())
            .map(other -> other.access().target().holder())
            .allMatch(
                holder ->
                    holder.equals(Value.THIS)
                        || (holder instanceof FinalField another
                            && !another.field().equals(held.field())
                            && !another.field().isOuter()));
  }

  private boolean isOwnable(Variable variable) {
    Boolean known = ownable.get(variable);
    if (known == null) {
      known =
          index.sites(variable).stream().anyMatch(Site::isAtomic)
              && index
                  .writers(variable)
                  .noneMatch(store -> store.access().isUpdate() && !store.isBareAccessor());
      ownable.put(variable, known);
    }
    return known;
  }

  /**
   * Where other readers acquire, a plain read is the owner's, unless its method rechecks it or owns
   * another index.
   */
  private boolean isOwnersMode(Site load) {
    Variable variable = load.variable();
    if (!load.access().isPlain()
        || !(variable.isDeclared(Contract.SINGLE_WRITER) || hasOwner(variable))
        || indexesWith(load).anyMatch(other -> !isOwnedWith(variable, other))) {
      return false;
    }
    List<Site> acquiring =
        index.readers(variable).filter(other -> other.access().mode().read().acquires()).toList();
    return !acquiring.isEmpty()
        && acquiring.stream()
            .noneMatch(
                other -> other.method().equals(load.method()) && load.samePlace(other.node()));
  }

  private boolean hasOwner(Variable variable) {
    return isOwnable(variable)
        && index.writers(variable).anyMatch(store -> ownedWith(store).anyMatch(store::equals));
  }

  private boolean isOwnedWith(Variable variable, Variable other) {
    return index.writers(variable).flatMap(this::indexesWith).anyMatch(other::equals);
  }

  /**
   * To change the object in an owned variable plainly is as much the owner's right as to replace
   * it.
   */
  private boolean changesOwnedObject(Site load) {
    return load.method().accessesThrough(load.node().result()).stream()
            .anyMatch(node -> node.access().isStore())
        && hasOwner(load.variable());
  }
}
