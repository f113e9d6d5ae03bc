package dev.fencelint.analysis;

import dev.fencelint.analysis.Paths.Step;
import dev.fencelint.analysis.Publication.Kind;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what a store publishes. */
public final class Publications {
  private final View view;
  private final Map<Site, Map<Variable, List<Site>>> dataBefore = new HashMap<>();

  Publications(View view) {
    this.view = view;
  }

  /** Whether a node keeps all earlier stores before all later ones. */
  public static boolean isStoreFence(Node node) {
    return node.event() instanceof Fence fence && fence.kind().ordersStores();
  }

  /** Whether a store releases, by its own order or by a fence on the way to it. */
  public static boolean releases(Site store) {
    return store.access().mode().write().releases()
        || store.graph().before(store.node()).anyMatch(Publications::isStoreFence);
  }

  /** The object or address that a store publishes, on a path that passes no barrier. */
  public Optional<Publication> ofValue(Site store, Predicate<Node> barrier) {
    if (store.access().type().isPrimitive()) {
      return ofAddress(store, barrier);
    }
    return Graph.origins(store.access().stored()).stream()
        .filter(origin -> !origin.equals(store.access().target().holder()))
        .flatMap(origin -> ofObject(store, origin, barrier).stream())
        .min(Comparator.comparing(Publication::kind));
  }

  /** The write to a variable that a store is the flag for, on a path that passes no barrier. */
  public Optional<Publication> ofFlag(Site store, Variable data, Predicate<Node> barrier) {
    return writesBefore(store, data).stream()
        .flatMap(
            write ->
                write
                    .paths()
                    .find(write.node(), store.node()::equals, barrier)
                    .map(trail -> new Publication(Kind.FLAG, write, store, trail))
                    .stream())
        .findFirst();
  }

  /** Whether anything is written before a store in its method. */
  boolean followsWrites(Site store) {
    return !dataBefore(store).isEmpty();
  }

  /** A fence that stands behind a store for acquiring readers, with none before it. */
  public Optional<Site> fenceBehind(Site store) {
    return releases(store)
        ? Optional.empty()
        : trailingFence(store)
            .filter(
                fence ->
                    !fence.node().event().equals(new Fence(FenceKind.FULL))
                        && store.node().successors().contains(fence.node()))
            .filter(
                fence ->
                    !store.method().isConstructing()
                        && view.races().readersAgainst(store).anyMatch(Follows::isAcquiring));
  }

  /** A store fence after a store, which nothing but the method's return comes after. */
  Optional<Site> trailingFence(Site store) {
    Graph graph = store.graph();
    return graph
        .after(store.node(), node -> !(node.event() instanceof Access access && access.writes()))
        .filter(
            fence ->
                isStoreFence(fence)
                    && graph
                        .after(fence, node -> true)
                        .noneMatch(
                            node ->
                                node.event() instanceof Call
                                    || (node.event() instanceof Access access && access.writes())))
        .findFirst()
        .map(store::at);
  }

  /** The writes to a variable that come before a store in its method, the last one first. */
  public List<Site> writesBefore(Site store, Variable data) {
    return dataBefore(store).getOrDefault(data, List.of());
  }

  /** What a follow reads of a store's publication, if the load could have seen that store. */
  public Optional<Publication> reachedBy(Follow follow, Site store, Predicate<Node> barrier) {
    Value loaded = follow.load().node().result();
    if (Graph.origins(store.access().stored()).stream()
        .noneMatch(value -> follow.trail().admits(loaded, value))) {
      return Optional.empty();
    }
    return switch (follow.kind()) {
      case READ, CALL, RETURN -> ofValue(store, barrier);
      case INDEX ->
          ofAddress(store, barrier)
              .filter(address -> address.data().variable().equals(follow.use().variable()))
              .or(() -> guarded(follow, store, barrier));
      case GUARD -> isSignalFor(follow, store) ? guarded(follow, store, barrier) : Optional.empty();
    };
  }

  /** Whether some writer of the loaded variable writes the one that is read first. */
  boolean guardsData(Site load, Site read) {
    return read.access().mode().read().isRelaxed()
        && view.writers(load.variable())
            .anyMatch(store -> !writesBefore(store, read.variable()).isEmpty());
  }

  /**
   * Whether the reader goes on to the data because it has seen something other than the first
   * value.
   */
  private boolean isSignalFor(Follow follow, Site store) {
    Site load = follow.load();
    Guards guards = view.guards();
    return follow.trail().nodes().stream()
        .filter(
            way ->
                way.event() instanceof Assume
                    && Graph.inputs(Fact.at(way).test()).contains(load.node().result()))
        .filter(way -> !guards.meansUnset(load, way).orElse(!store.isAtomic()))
        .anyMatch(way -> guards.relies(load, way, follow.trail().node()));
  }

  private Optional<Publication> guarded(Follow follow, Site store, Predicate<Node> barrier) {
    Site read = follow.use();
    if (read.variable().equals(store.variable()) && follow.kind() == Follow.Kind.INDEX) {
      return Optional.empty();
    }
    return ofFlag(store, read.variable(), barrier)
        .filter(
            flag -> read.access().mode().read().isRelaxed() && !flag.data().samePlace(store.node()))
        .filter(
            flag ->
                !read.variable().equals(store.variable())
                    || (areNeighbours(flag.data(), store) && areNeighbours(read, follow.load())))
        .filter(flag -> view.races().mayRace(flag.data(), read, store.variable()));
  }

  /**
   * Within one array or field, a flag speaks only for what is found by the same index or holder.
   */
  private static boolean areNeighbours(Site data, Site flag) {
    Value index = flag.access().target().index();
    return data.access().target() instanceof ElementOf
        && (index instanceof Constant
            || !Collections.disjoint(
                Graph.inputs(index), Graph.inputs(data.access().target().index())));
  }

  private Map<Variable, List<Site>> dataBefore(Site store) {
    return dataBefore.computeIfAbsent(
        store,
        site -> {
          Map<Variable, List<Site>> writes = new HashMap<>();
          site.graph()
              .before(site.node())
              .filter(
                  node ->
                      node.event() instanceof Access access && access.writes() && !access.isFinal())
              .forEach(
                  node ->
                      writes
                          .computeIfAbsent(
                              site.method().variable(node), variable -> new ArrayList<>())
                          .add(0, site.at(node)));
          // A loop that fills the data may run no rounds, so its writes precede only by its back
          // edge.
          site.method()
              .sites()
              .filter(
                  write ->
                      write.access().writes()
                          && write.node().id() < site.node().id()
                          && !site.graph().precedes(write.node(), site.node()))
              .filter(
                  write ->
                      site.graph().reaches(write.node(), site.node())
                          && !site.graph().reaches(site.node(), write.node()))
              .forEach(
                  write ->
                      writes
                          .computeIfAbsent(write.variable(), variable -> new ArrayList<>())
                          .add(write));
          return writes;
        });
  }

  private Optional<Publication> ofAddress(Site store, Predicate<Node> barrier) {
    Set<Value> inputs = Graph.inputs(store.access().stored());
    return dataBefore(store).values().stream()
        .flatMap(List::stream)
        .filter(
            write ->
                write.access().target() instanceof ElementOf
                    && write.access().mode().write().isRelaxed()
                    && !write.samePlace(store.node()))
        .sorted(Comparator.comparing(write -> -write.node().id()))
        .flatMap(
            write -> {
              Set<Value> address = new HashSet<>();
              write.access().target().index().forEachLeaf(address::add);
              address.retainAll(inputs);
              return address.isEmpty()
                  ? Stream.empty()
                  : reach(Kind.ADDRESS, write, address, store, barrier).stream();
            })
        .findFirst();
  }

  private Optional<Publication> ofObject(Site store, Value origin, Predicate<Node> barrier) {
    Mutability mutability = view.mutability();
    Node definition = Graph.definition(origin);
    if (store.method().isNew(origin)) {
      List<Node> writes =
          new ArrayList<>(
              store.graph().nodes().stream().filter(node -> builds(node, origin)).toList());
      Collections.reverse(writes);
      return writes.stream()
          .flatMap(
              write ->
                  reach(Kind.FRESH_OBJECT, store.at(write), aliases(write, origin), store, barrier)
                      .stream())
          .findFirst();
    } else if (!mutability.mayHaveState(store.access().type())
        || !mutability.mayHaveState(typeOf(origin, store))) {
      return Optional.empty();
    } else if (origin instanceof Parameter) {
      return reach(
          Kind.FOREIGN_OBJECT, store.at(store.graph().entry()), Set.of(origin), store, barrier);
    } else if (origin instanceof Result && definition != null) {
      if (definition.event() instanceof Access load) {
        return load.mode().read().acquires()
            ? reach(Kind.ACQUIRED_OBJECT, store.at(definition), Set.of(origin), store, barrier)
            : Optional.empty();
      }
      return reach(Kind.FOREIGN_OBJECT, store.at(definition), Set.of(origin), store, barrier);
    }
    return Optional.empty();
  }

  private static TypeRef typeOf(Value origin, Site store) {
    MethodRef method = store.method().method();
    if (origin instanceof Parameter parameter && parameter.index() <= method.parameters().size()) {
      return parameter.index() == 0
          ? method.owner()
          : method.parameters().get(parameter.index() - 1);
    }
    return origin instanceof Result result && result.node().event() instanceof Call call
        ? call.method().result()
        : TypeRef.OBJECT;
  }

  /** Whether a node gives a new object state that a racing reader could miss. */
  private boolean builds(Node node, Value object) {
    if (node.event() instanceof Access write) {
      return write.writes()
          && !write.isFinal()
          && !write.stored().equals(Value.NULL)
          && !write.stored().equals(Value.ZERO)
          && Graph.origins(write.target().holder()).contains(object);
    } else if (node.event() instanceof Call call) {
      return call.role() == Role.COPY
          ? node.result().equals(object)
          : call.receiver().equals(object)
              && call.role() != Role.PURE
              && view.mutability().hasState(call.receiverType());
    }
    return false;
  }

  private static Set<Value> aliases(Node write, Value object) {
    return write.event() instanceof Access access
        ? Set.copyOf(List.of(object, access.target().holder()))
        : Set.of(object);
  }

  private static Optional<Publication> reach(
      Kind kind, Site data, Set<Value> published, Site store, Predicate<Node> barrier) {
    return data.paths()
        .search(
            data.node(),
            published,
            trail -> {
              if (trail.node().equals(store.node()) && trail.carries(store.access().stored())) {
                return Step.FOUND;
              }
              return barrier.test(trail.node()) ? Step.STOP : Step.GO;
            })
        .map(trail -> new Publication(kind, data, store, trail));
  }
}
