package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Approach;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.threads.Guards;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds code that tests one load of a variable and uses another. */
public final class Reloads {

  /**
   * Two loads of one place, in program order.
   *
   * @param way the way out of the test on which the untested value is used
   */
  public record Reload(PathSegment loads, Site tested, Site used, Node way) {
    /**
     * Whether the test is for null or against a bound, on which the use of the later load depends.
     */
    public boolean failsIfUndone() {
      return used.equals(loads.to())
          && tested.visibleFrame().encloses(used.visibleFrame())
          && testsNullOrBound(tested, way)
          && UntestedUses.canFail(used);
    }

    /** Whether the later load can never see an older value than the earlier one. */
    public boolean isCoherent() {
      return (!loads.from().access().isPlain() && !loads.to().access().isPlain())
          || loads.path().stream()
              .anyMatch(Ordering.fences(tested.method(), Barrier.ACQUIRE_FOR_READ));
    }
  }

  /** A CAS that cannot notice a change between the load that it builds on and this second one. */
  public record BlindCas(Site second, Site cas) {}

  private final AccessIndex index;
  private final Guards guards;
  private final Map<Variable, Set<Value>> sentinels = new HashMap<>();
  private final Map<Site, Boolean> isUsedUntested = new HashMap<>();

  public Reloads(AccessIndex index, Guards guards) {
    this.index = index;
    this.guards = guards;
  }

  /** The other load whose value is used because this one passed its test. */
  public Optional<Reload> of(Site tested) {
    return ways(tested)
        .flatMap(way -> later(tested, way).or(() -> earlier(tested, way)).stream())
        .findFirst();
  }

  /** As {@link #of}, if that {@link Reload#failsIfUndone}. */
  public Optional<Reload> fragile(Site tested) {
    return Stream.concat(tested.graph().waysOn(tested.node()).stream(), waysOnSnapshot(tested))
            .anyMatch(way -> testsNullOrBound(tested, way))
        ? of(tested).filter(Reload::failsIfUndone)
        : Optional.empty();
  }

  private static boolean testsNullOrBound(Site tested, Node way) {
    Fact fact = Fact.at(way);
    return fact.comparedWith(tested.node().result()).equals(Optional.of(Value.NULL))
        || (fact.test() instanceof Operation test && test.operator() != Operator.EQUAL);
  }

  /**
   * A CAS whose new value comes from this load, and whose expected value is a later load that
   * serves for nothing else.
   */
  public Optional<BlindCas> blindCas(Site first) {
    for (Node cas : first.siblings()) {
      if (cas.access().isCas()
          && cas.access().expected() instanceof Result expected
          && first.samePlace(cas)
          && first.samePlace(expected.node())
          && expected.node().access().isLoad()
          && first.graph().precedes(first.node(), expected.node())
          && isComputedFrom(cas.access().stored(), first)
          && isOnlyExpected(expected, first.at(cas))) {
        return Optional.of(new BlindCas(first.at(expected.node()), first.at(cas)));
      }
    }
    return Optional.empty();
  }

  /**
   * By arithmetic, or as a field of the loaded object. Putting the value itself back is neither.
   */
  private static boolean isComputedFrom(Value value, Site load) {
    Value loaded = load.node().result();
    if (value instanceof FinalField held) {
      return held.holder().equals(loaded);
    }
    return value instanceof Operation
        ? Provenance.inputs(value).contains(loaded)
        : value instanceof Result read
            && read.node().event() instanceof Access access
            && access.target().holder().equals(loaded);
  }

  private Stream<Node> ways(Site load) {
    boolean explicit = load.access().via() != null || !load.access().isPlain();
    Stream<Node> onValue =
        load.graph().waysOn(load.node()).stream()
            .filter(
                way ->
                    (explicit && (excludesSentinel(load, way) || testsBound(load, way)))
                        || guards
                            .meansUnset(load, way)
                            .map(unset -> !unset)
                            .orElse(explicit && !Guards.comparesLoads(load, way)));
    return explicit ? Stream.concat(onValue, waysOnSnapshot(load)) : onValue;
  }

  /**
   * A comparison with a bound other than about zero says nothing of whether the variable is set.
   */
  private static boolean testsBound(Site load, Node way) {
    return Fact.at(way).test() instanceof Operation test
        && test.operator() == Operator.LESS
        && test.operands().contains(load.node().result())
        && test.operands().stream()
            .map(Folding::number)
            .anyMatch(bound -> bound != null && (bound > 1 || bound < -1));
  }

  /** Whether a way has ruled out a constant that writers store beside other values. */
  private boolean excludesSentinel(Site load, Node way) {
    Fact fact = Fact.at(way);
    return !fact.holds()
        && fact.comparedWith(load.node().result())
            .filter(
                other ->
                    other instanceof Constant
                        && sentinels
                            .computeIfAbsent(load.variable(), this::sentinelsOf)
                            .contains(other))
            .isPresent();
  }

  private Set<Value> sentinelsOf(Variable variable) {
    List<Value> stored = index.writers(variable).map(store -> store.access().stored()).toList();
    return stored.stream().allMatch(Constant.class::isInstance)
        ? Set.of()
        : stored.stream().filter(Constant.class::isInstance).collect(Collectors.toSet());
  }

  /**
   * The ways out of tests of a final field of the loaded object, which stand for tests of the
   * object.
   */
  private static Stream<Node> waysOnSnapshot(Site load) {
    Value loaded = load.node().result();
    return load.access().type().isPrimitive()
        ? Stream.empty()
        : load.method().accessesThrough(loaded).stream()
            .filter(node -> node.access().isFinal())
            .flatMap(
                node ->
                    load
                        .graph()
                        .waysOn(new FinalField(loaded, ((FieldOf) node.access().target()).field()))
                        .stream())
            .distinct();
  }

  private Optional<Reload> later(Site first, Node way) {
    int last = lastLoadAfter(way, first);
    if (last < 0) {
      return Optional.empty();
    }
    Predicate<Node> ends =
        node ->
            node.id() <= first.node().id()
                || node.id() > last
                || first.isMovedBy(node)
                || first.method().synchronizes(node);
    Predicate<Node> goal =
        node -> !ends.test(node) && first.samePlace(node) && isMisled(first, way, first.at(node));
    Predicate<Node> barrier = ends.or(first::samePlace);
    if (!new Approach(goal, barrier).isOpenAt(way)) {
      return Optional.empty();
    }
    return first
        .paths()
        .find(way, goal, barrier)
        .map(path -> new Reload(PathSegment.of(first, path), first, first.at(path.node()), way));
  }

  private boolean isMisled(Site first, Node way, Site second) {
    return second.access().isLoad()
        && !first.isInOtherOperationThan(second)
        && !isDiagnostic(second)
        && isUsedUntested.computeIfAbsent(second, load -> UntestedUses.first(load).isPresent())
        && (guards.relies(first, way, second.node()) || guards.delegatesSetting(first, way));
  }

  /**
   * The id of the last load of a site's place that a way can lead to; negative if there is none.
   */
  private static int lastLoadAfter(Node way, Site site) {
    List<Node> siblings = site.siblings();
    for (int i = siblings.size() - 1; i >= 0 && siblings.get(i).id() > way.id(); i--) {
      Node node = siblings.get(i);
      if (node.access().isLoad()
          && site.samePlace(node)
          && site.graph().precedes(way, node)
          && !site.isInOtherOperationThan(site.at(node))) {
        return node.id();
      }
    }
    return -1;
  }

  private Optional<Reload> earlier(Site second, Node way) {
    return second
        .graph()
        .dominators(second.node())
        .filter(second::samePlace)
        .limit(1)
        .map(second::at)
        .filter(
            first ->
                first.access().isLoad()
                    && first.access().mode().read().isRelaxed()
                    && first.graph().waysOn(first.node()).isEmpty())
        .filter(
            first ->
                UntestedUses.first(first)
                    .filter(use -> second.graph().dominates(way, use))
                    .isPresent())
        .flatMap(
            first ->
                PathSegment.between(first, second, node -> second.method().synchronizes(node))
                    .stream())
        .map(loads -> new Reload(loads, second, loads.from(), way))
        .findFirst();
  }

  /** A number that is read on the way to an exception only goes into its message. */
  private static boolean isDiagnostic(Site load) {
    return load.access().type().isPrimitive() && load.graph().onlyThrows(load.node());
  }

  private static boolean isOnlyExpected(Value value, Site cas) {
    return !Provenance.inputs(cas.access().stored()).contains(value)
        && cas.graph()
            .before(cas.node())
            .filter(node -> !(node.event() instanceof Return))
            .flatMap(node -> node.event().operands().stream())
            .noneMatch(operand -> Provenance.inputs(operand).contains(value));
  }
}
