package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.ir.Value.Unknown;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a branch on a loaded value decides: which way means "set", and what code relies on it. */
public final class Guards {
  private final AccessIndex index;
  private final Map<List<Site>, BitSet> bypasses = new HashMap<>();
  private final Map<Variable, Optional<Value>> initialValues = new HashMap<>();

  public Guards(AccessIndex index) {
    this.index = index;
  }

  /** The value that a variable has before any thread sets it; its default, if no other is known. */
  public Value initialValue(Site site) {
    return initialValues
        .computeIfAbsent(
            site.variable(),
            variable ->
                firstValues(variable)
                    .filter(
                        value ->
                            value instanceof Constant
                                || (value instanceof FinalField held
                                    && held.field().is(Trait.STATIC)))
                    .findFirst())
        .orElse(site.access().type().isPrimitive() ? Value.ZERO : Value.NULL);
  }

  private Stream<Value> firstValues(Variable variable) {
    Stream<Value> stored = initializers(variable).map(store -> store.access().stored());
    return variable instanceof Variable.Contents cell && !cell.indexed()
        ? Stream.concat(stored, initializers(cell.holder()).flatMap(Guards::constructorArgument))
        : stored;
  }

  private Stream<Site> initializers(Variable variable) {
    return index.sites(variable).stream()
        .filter(store -> store.access().writes() && store.isPrivate());
  }

  /** What the atomic that a store stores was made with. */
  private static Stream<Value> constructorArgument(Site store) {
    Value atomic = store.access().stored();
    return (atomic instanceof Result made ? made.node().successors() : List.<Node>of())
        .stream()
            .flatMap(
                node ->
                    node.event() instanceof Call call
                            && call.method().isConstructor()
                            && call.method().owner().isPlatform()
                            && call.receiver().equals(atomic)
                            && call.arguments().size() == 1
                        ? call.arguments().stream()
                        : Stream.empty());
  }

  /** Whether a way out of a branch on a load is the one that the variable's first value takes. */
  public Optional<Boolean> meansUnset(Site load, Node way) {
    return meansUnset(load, Fact.at(way));
  }

  public Optional<Boolean> meansUnset(Site load, Fact fact) {
    Value loaded = load.node().result();
    if (fact.comparedWith(loaded).equals(Optional.of(Value.NULL))) {
      return Optional.of(fact.holds());
    }
    return fact.given(loaded, initialValue(load));
  }

  /** The ways on which a load has seen that its variable is set. */
  public List<Node> setWays(Site load) {
    return load.graph().waysOn(load.node()).stream()
        .filter(way -> meansUnset(load, way).equals(Optional.of(false)))
        .toList();
  }

  /** The store by which the method sets a variable after this load found it unset. */
  public Optional<Site> lazyStore(Site load) {
    for (Node set : setWays(load)) {
      Node unset = set.sibling();
      for (Node node : load.siblings()) {
        if (node.access().writes()
            && load.samePlace(node)
            && load.graph().dominates(unset, node)
            && !isStep(load.at(node))) {
          return Optional.of(load.at(node));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The store of a new reference object, in a cache that is renewed when it is unset or cleared.
   */
  Optional<Site> renewal(Site load) {
    return load.access().type().isReferenceObject()
        ? setWays(load).stream()
            .flatMap(
                set ->
                    load.siblings().stream()
                        .filter(
                            node ->
                                node.access().writes()
                                    && load.method().isNew(node.access().stored())
                                    && load.graph().precedes(set.sibling(), node)))
            .findFirst()
            .map(load::at)
        : Optional.empty();
  }

  public boolean isLazyStore(Site store) {
    return store.siblings().stream()
            .anyMatch(
                node ->
                    node.access().isLoad()
                        && setWays(store.at(node)).stream()
                            .anyMatch(set -> store.graph().dominates(set.sibling(), store.node())))
        && !(store.access().stored() instanceof Constant);
  }

  /** Whether some method sets a variable on finding it unset. */
  public boolean isSetLazily(Variable variable) {
    return index.readers(variable).anyMatch(load -> lazyStore(load).isPresent());
  }

  /** Whether a store writes a value that is computed from the variable's own, as a counter's is. */
  public boolean isStep(Site store) {
    return store.access().stored() instanceof Operation step
        && step.mentions(leaf -> leaf instanceof Result load && store.samePlace(load.node()));
  }

  /**
   * Whether a node runs only if the branch on a load went this way, or if the other way has set the
   * variable since.
   */
  public boolean relies(Site load, Node way, Node node) {
    return !bypasses
        .computeIfAbsent(List.of(load, load.at(way)), key -> reachedBy(load, way.sibling()))
        .get(node.id());
  }

  /** The ids of the nodes that a way leads to before the variable is loaded again or written. */
  private static BitSet reachedBy(Site load, Node way) {
    return load.paths()
        .reached(
            way,
            node ->
                node.equals(load.node())
                    || (load.sameVariable(node)
                        && (node.access().writes() || load.at(node).isLocked())));
  }

  /**
   * Whether the other way exists only to call something, as when it has another class set a static.
   * A method that goes on to set it anyway leaves that to no one.
   */
  public boolean delegatesSetting(Site load, Node way) {
    return load.variable().field().filter(field -> field.is(Trait.STATIC)).isPresent()
        && Fact.at(way).comparedWith(load.node().result()).equals(Optional.of(Value.NULL))
        && way.successors().stream()
            .allMatch(
                next -> next.event() instanceof Merge && load.graph().reaches(way.sibling(), next))
        && load.graph()
            .after(way.sibling(), node -> load.graph().dominates(way.sibling(), node))
            .anyMatch(node -> node.event() instanceof Call)
        && load.siblings().stream()
            .noneMatch(
                node ->
                    node.access().writes()
                        && !node.access().stored().equals(Value.NULL)
                        && load.graph().precedes(way, node));
  }

  /** Comparing two loads of one variable validates the first, and says nothing of the value. */
  public static boolean comparesLoads(Site load, Node way) {
    return Provenance.inputs(Fact.at(way).test()).stream()
        .anyMatch(
            input ->
                input instanceof Result other
                    && !other.node().equals(load.node())
                    && load.sameVariable(other.node()));
  }

  /** By how much a write moves its variable, if that is a constant. */
  public static Optional<Long> stepOf(Site write) {
    if (write.access().stored() instanceof Operation sum
        && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)
        && (sum.left() instanceof Unknown
            ? write.access().isUpdate()
            : Provenance.origins(sum.left()).stream()
                .anyMatch(
                    origin -> origin instanceof Result load && write.sameVariable(load.node())))) {
      return Optional.ofNullable(Folding.number(sum.right()))
          .map(step -> sum.operator() == Operator.ADD ? step : -step);
    }
    return Optional.empty();
  }

  /** Whether a write takes its variable back to, or towards, its first value. */
  public boolean lowers(Site write) {
    Value stored = write.access().stored();
    return stored.equals(initialValue(write))
        || stored.equals(Value.NULL)
        || stepOf(write).filter(step -> step < 0).isPresent();
  }
}
