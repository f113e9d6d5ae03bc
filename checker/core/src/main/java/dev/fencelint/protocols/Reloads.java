package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.PathSearch.Step;
import dev.fencelint.flow.SearchPath;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds code that tests one load of a variable and uses another. */
public final class Reloads {
  private static final Set<String> TAKE_NULL =
      Set.of("java.lang.Object", "java.lang.Object[]", "java.lang.Throwable");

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
      Fact fact = Fact.at(way);
      return used.equals(loads.to())
          && tested.visibleFrame().encloses(used.visibleFrame())
          && (fact.comparedWith(tested.node().result()).equals(Optional.of(Value.NULL))
              || (fact.test() instanceof Operation test && test.operator() != Operator.EQUAL))
          && needsTest();
    }

    /**
     * Whether the value is put to a use that can fail. To be stored, or to be given to what takes
     * any object, is none.
     */
    private boolean needsTest() {
      return untestedUse(used, Reloads::canFail).isPresent();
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
  private final Threads threads;
  private final Guards guards;
  private final Map<Variable, Set<Value>> sentinels = new HashMap<>();

  public Reloads(AccessIndex index, Threads threads, Guards guards) {
    this.index = index;
    this.threads = threads;
    this.guards = guards;
  }

  /** The other load whose value is used because this one passed its test. */
  public Optional<Reload> of(Site tested) {
    return ways(tested)
        .flatMap(way -> later(tested, way).or(() -> earlier(tested, way)).stream())
        .findFirst();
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
        ? Graph.inputs(value).contains(loaded)
        : value instanceof Result read
            && read.node().event() instanceof Access access
            && access.target().holder().equals(loaded);
  }

  /** A store that would fail the test. */
  public Optional<Site> unsetter(Reload reload) {
    return threads
        .writersAgainst(reload.tested())
        .filter(store -> undoes(store, reload))
        .findFirst();
  }

  /**
   * The stores by which another method undoes the test, and not just on its way to setting the
   * variable.
   */
  public Stream<Site> resetters(Reload reload) {
    MethodRef reader = reload.tested().visibleFrame().around(reload.used().visibleFrame()).method();
    return threads
        .writersAgainst(reload.tested())
        .filter(
            store ->
                !runsIn(store, reader)
                    && !store.method().equals(reload.tested().method())
                    && !threads.isOnlyForTests(store)
                    && !recycles(store)
                    && !threads.mayBeOnCheckedThread(store, reload.tested())
                    && !isOfOtherHeir(store, reload.tested()))
        .filter(
            store ->
                (undoes(store, reload) || (shrinks(store, reload) && !guards.isLazyStore(store)))
                    && !isSetAgain(store, reload));
  }

  /**
   * A method that holds no lock has its object to itself if it writes a plain field too, or resets
   * many.
   */
  private static boolean recycles(Site store) {
    Frame frame = store.visibleFrame();
    List<Site> others =
        store.method().accessesThrough(store.access().target().holder()).stream()
            .map(store::at)
            .filter(
                other ->
                    other.access().isStore()
                        && !other.isLocked()
                        && !store.sameVariable(other.node())
                        && other.visibleFrame().equals(frame))
            .toList();
    return store.isAtomic()
        && !store.isLocked()
        && store.access().via() == null
        && (others.stream().anyMatch(other -> !other.isAtomic())
            || others.stream()
                    .filter(other -> other.access().stored() instanceof Constant)
                    .map(Site::variable)
                    .distinct()
                    .count()
                > 2);
  }

  /**
   * What a subclass in another file does to an inherited field is for that subclass to keep safe.
   */
  private boolean isOfOtherHeir(Site store, Site load) {
    return !store.method().file().equals(load.method().file())
        && store.root().equals(Value.THIS)
        && store
            .variable()
            .field()
            .filter(
                field ->
                    index
                            .linker()
                            .program()
                            .unit(field.owner())
                            .filter(home -> !home.types().contains(store.method().method().owner()))
                            .isPresent()
                        && index
                            .linker()
                            .program()
                            .isSubtype(store.method().method().owner(), field.owner()))
            .isPresent();
  }

  /**
   * Whether the variable looks like the working state of whichever thread drives its object: the
   * reader resets it too, or several methods do, and none of them runs on a thread that is in view.
   */
  public boolean isWorkingState(Reload reload) {
    Site tested = reload.tested();
    List<Site> resets =
        index.writers(tested.variable()).filter(store -> undoes(store, reload)).toList();
    return resets.stream().noneMatch(store -> threads.areOnDifferentRoots(store, tested))
        && (resets.stream().anyMatch(store -> store.method().equals(tested.method()))
            || resets.stream().map(store -> store.visibleFrame().method()).distinct().count() > 2);
  }

  /**
   * Whether the reader makes the object on demand, and it is reset only by methods that dispose of
   * it.
   */
  public boolean isLazyUntilClosed(Reload reload) {
    return guards.lazyStore(reload.tested()).isPresent()
        && resetters(reload)
            .allMatch(
                store ->
                    store.siblings().stream()
                        .anyMatch(
                            load ->
                                load.reads()
                                    && untestedUse(store.at(load), Reloads::canFail).isPresent()));
  }

  private static boolean runsIn(Site site, MethodRef method) {
    for (Frame frame = site.node().frame(); frame != null; frame = frame.caller()) {
      if (frame.method().equals(method)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSetAgain(Site store, Reload reload) {
    return store.siblings().stream()
        .anyMatch(
            node ->
                node.writes()
                    && store.graph().precedes(store.node(), node)
                    && !undoes(store.at(node), reload));
  }

  /**
   * Whether the test is of an array's length, and a store may put a shorter array in its place. One
   * that has looked at the old array, and takes nothing from its length, is taken to grow it.
   */
  private static boolean shrinks(Site store, Reload reload) {
    Value stored = store.access().stored();
    Graph graph = store.graph();
    return Fact.at(reload.way())
            .test()
            .mentions(new FinalField(reload.tested().node().result(), FieldRef.LENGTH))
        && (stored instanceof FinalField
            || stored.equals(Value.NULL)
            || (!(stored instanceof Parameter)
                && graph
                    .before(store.node())
                    .noneMatch(node -> node.reads() && store.sameVariable(node)))
            || graph
                .before(store.node())
                .flatMap(node -> node.event().operands().stream())
                .anyMatch(operand -> operand.mentions(part -> isBelowLength(part, store))));
  }

  private static boolean isBelowLength(Value value, Site store) {
    return value instanceof Operation less
        && less.operator() == Operator.SUBTRACT
        && less.left() instanceof FinalField length
        && length.field().equals(FieldRef.LENGTH)
        && length.holder() instanceof Result old
        && store.sameVariable(old.node());
  }

  /** Whether every store passes the test, so that only incoherence can make the loads disagree. */
  public boolean staysPassed(Reload reload) {
    Value loaded = reload.tested().node().result();
    Fact fact = Fact.at(reload.way());
    return threads.isSetOnce(reload.tested())
        || threads
            .writersAgainst(reload.tested())
            .allMatch(
                store ->
                    guards.isLazyStore(store)
                        || Graph.origins(store.access().stored()).stream()
                            .allMatch(value -> fact.given(loaded, value).orElse(false)));
  }

  private static boolean undoes(Site store, Reload reload) {
    Value loaded = reload.tested().node().result();
    Fact fact = Fact.at(reload.way());
    return Graph.origins(store.access().stored()).stream()
        .anyMatch(value -> !fact.given(loaded, value).orElse(true));
  }

  /** A store whose value could pass the test. */
  public Optional<Site> setter(Reload reload) {
    Value loaded = reload.tested().node().result();
    return threads
        .writersAgainst(reload.tested())
        .filter(store -> Fact.at(reload.way()).given(loaded, store.access().stored()).orElse(true))
        .findFirst();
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
    int last = lastAtPlaceOf(first);
    if (last < way.id()) {
      return Optional.empty();
    }
    return first
        .paths()
        .search(
            way,
            Set.of(),
            path -> {
              Node node = path.node();
              if (node.id() <= first.node().id()
                  || node.id() > last
                  || first.isMovedBy(node)
                  || first.method().synchronizes(node)) {
                return Step.STOP;
              } else if (!first.samePlace(node)) {
                return Step.GO;
              }
              boolean misled =
                  node.access().isLoad()
                      && !first.isInOtherOperationThan(first.at(node))
                      && !isDiagnostic(first.at(node))
                      && untestedUse(first.at(node)).isPresent()
                      && (guards.relies(first, way, node) || guards.delegatesSetting(first, way));
              return misled ? Step.FOUND : Step.STOP;
            })
        .map(path -> new Reload(PathSegment.of(first, path), first, first.at(path.node()), way));
  }

  private static int lastAtPlaceOf(Site site) {
    List<Node> siblings = site.siblings();
    for (int i = siblings.size() - 1; i >= 0; i--) {
      if (site.samePlace(siblings.get(i))) {
        return siblings.get(i).id();
      }
    }
    return 0;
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
                untestedUse(first).filter(use -> second.graph().dominates(way, use)).isPresent())
        .flatMap(
            first ->
                PathSegment.between(first, second, node -> second.method().synchronizes(node))
                    .stream())
        .map(loads -> new Reload(loads, second, loads.from(), way))
        .findFirst();
  }

  /** The first use of a loaded value that no test of that value guards. */
  private static Optional<Node> untestedUse(Site load) {
    return untestedUse(load, any -> true);
  }

  private static boolean canFail(SearchPath path) {
    Event event = path.node().event();
    if (event instanceof Call call && !path.carries(call.receiver())) {
      List<TypeRef> types = call.method().parameters();
      return IntStream.range(0, Math.min(types.size(), call.arguments().size()))
          .anyMatch(
              i ->
                  path.carries(call.arguments().get(i))
                      && !TAKE_NULL.contains(types.get(i).name()));
    }
    return !(event instanceof Access access)
        || path.carries(access.target().holder())
        || path.carries(access.target().index());
  }

  private static Optional<Node> untestedUse(Site load, Predicate<SearchPath> counts) {
    return load.paths()
        .search(
            load.node(),
            Set.of(load.node().result()),
            path -> {
              Event event = path.node().event();
              if (event instanceof Branch || event instanceof Return) {
                boolean carries = event.operands().stream().anyMatch(path::carries);
                boolean leaves = event instanceof Return && path.node().frame().depth() == 0;
                return !carries
                    ? Step.GO
                    : leaves ? Step.FOUND : event instanceof Branch ? Step.STOP : Step.GO;
              } else if (event instanceof Access access
                  && access.writes()
                  && (load.sameVariable(path.node()) || path.carries(access.expected()))) {
                return Step.STOP;
              } else if ((event instanceof Call call && call.role().isPure())
                  || isWrappedForTest(load, path.node())) {
                return Step.GO;
              }
              return event.operands().stream().anyMatch(path::carries) && counts.test(path)
                  ? Step.FOUND
                  : Step.GO;
            })
        .map(SearchPath::node);
  }

  private static boolean isWrappedForTest(Site load, Node node) {
    return node.event() instanceof Access store
        && store.writes()
        && store.isFinal()
        && load.graph().waysOn(load.node()).stream()
            .anyMatch(way -> load.graph().dominates(node, way));
  }

  /** A number that is read on the way to an exception only goes into its message. */
  private static boolean isDiagnostic(Site load) {
    return load.access().type().isPrimitive()
        && load.graph()
            .after(load.node(), node -> true)
            .allMatch(node -> !node.isExit() && !node.isLoopHead());
  }

  private static boolean isOnlyExpected(Value value, Site cas) {
    return !Graph.inputs(cas.access().stored()).contains(value)
        && cas.graph()
            .before(cas.node())
            .filter(node -> !(node.event() instanceof Return))
            .flatMap(node -> node.event().operands().stream())
            .noneMatch(operand -> Graph.inputs(operand).contains(value));
  }
}
