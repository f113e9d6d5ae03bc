package dev.fencelint.analysis;

import dev.fencelint.analysis.Publication.Kind;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what a store publishes. */
public final class Publications {
  /** One question about one store. */
  private record Query(Site store, Optional<Variable> data, Cover cover) {}

  /** Which paths to a store count. */
  public enum Cover {
    ALL_PATHS,
    /** Only those with no store fence on them. */
    UNFENCED;

    boolean excludes(Node node) {
      return this == UNFENCED && isStoreFence(node);
    }
  }

  private final View view;
  private final Map<Query, Optional<Publication>> answers = new HashMap<>();
  private final Map<Variable, Set<Variable>> guarded = new HashMap<>();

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
        || store.method().fences().stream()
            .anyMatch(fence -> isStoreFence(fence) && store.graph().precedes(fence, store.node()));
  }

  /** The object or address that a store publishes. */
  public Optional<Publication> ofValue(Site store, Cover cover) {
    return answers.computeIfAbsent(
        new Query(store, Optional.empty(), cover),
        query ->
            store.access().type().isPrimitive()
                ? ofAddress(store, cover)
                : Graph.origins(store.access().stored()).stream()
                    .filter(
                        origin ->
                            !store.isSelfLink() && !origin.equals(store.access().target().holder()))
                    .flatMap(origin -> ofObject(store, origin, cover).stream())
                    .min(Comparator.comparing(Publication::kind)));
  }

  /** The write to a variable that a store is the flag for. */
  public Optional<Publication> ofFlag(Site store, Variable data, Cover cover) {
    return answers.computeIfAbsent(
        new Query(store, Optional.of(data), cover),
        query ->
            lastFirst(store, store.method().accessesTo(data))
                .flatMap(
                    write ->
                        write
                            .paths()
                            .between(write.node(), store.node(), cover::excludes)
                            .map(trail -> new Publication(Kind.FLAG, write, store, trail))
                            .stream())
                .findFirst());
  }

  /** Whether anything is written before a store in its method. */
  boolean followsWrites(Site store) {
    return store.method().accesses().stream().anyMatch(node -> writesBefore(node, store));
  }

  /** A fence that stands behind a store for acquiring readers, with none before it. */
  public Optional<Site> fenceBehind(Site store) {
    return releases(store)
        ? Optional.empty()
        : trailingFence(store)
            .filter(
                fence ->
                    !Handshakes.isFullFence(fence.node())
                        && store
                            .graph()
                            .after(
                                store.node(),
                                node -> node.event() instanceof Return || node.equals(fence.node()))
                            .anyMatch(fence.node()::equals))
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

  /** The writes among some accesses that come before a store, the last one first. */
  private static Stream<Site> lastFirst(Site store, List<Node> accesses) {
    return IntStream.iterate(accesses.size() - 1, i -> i >= 0, i -> i - 1)
        .mapToObj(accesses::get)
        .filter(node -> writesBefore(node, store))
        .map(store::at);
  }

  /** The variables that some writer of this one writes first. */
  Set<Variable> guardedBy(Variable flag) {
    return guarded.computeIfAbsent(flag, this::writtenBefore);
  }

  private Set<Variable> writtenBefore(Variable flag) {
    Set<Variable> found = new HashSet<>();
    view.writers(flag)
        .collect(Collectors.groupingBy(Site::method))
        .forEach(
            (method, stores) -> {
              for (Node node : method.accesses()) {
                if (node.access().writes()
                    && !found.contains(method.variable(node))
                    && stores.stream().anyMatch(store -> writesBefore(node, store))) {
                  found.add(method.variable(node));
                }
              }
            });
    return found;
  }

  private static boolean writesBefore(Node access, Site store) {
    Graph graph = store.graph();
    // A loop that fills the data may run no rounds, so its writes come first only by its back edge.
    return access.id() < store.node().id()
        && access.access().writes()
        && !access.access().isFinal()
        && (graph.precedes(access, store.node())
            || (graph.reaches(access, store.node()) && !graph.reaches(store.node(), access)));
  }

  private Optional<Publication> ofAddress(Site store, Cover cover) {
    Set<Value> inputs = Graph.inputs(store.access().stored());
    return lastFirst(store, store.method().accesses())
        .filter(
            write ->
                write.access().target() instanceof ElementOf
                    && write.access().mode().write().isRelaxed()
                    && !write.samePlace(store.node()))
        .flatMap(
            write -> {
              Set<Value> address = new HashSet<>();
              write.access().target().index().forEachLeaf(address::add);
              address.retainAll(inputs);
              return address.isEmpty()
                  ? Stream.empty()
                  : reach(Kind.ADDRESS, write, address, store, cover).stream();
            })
        .findFirst();
  }

  private Optional<Publication> ofObject(Site store, Value origin, Cover cover) {
    Mutability mutability = view.mutability();
    Node definition = Graph.definition(origin);
    if (store.method().isNew(origin)) {
      List<Node> writes =
          new ArrayList<>(
              store.graph().nodes().stream()
                  .filter(node -> builds(node, origin) && !isBackLink(node, store))
                  .toList());
      Collections.reverse(writes);
      return writes.stream()
          .flatMap(
              write ->
                  reach(Kind.FRESH_OBJECT, store.at(write), aliases(write, origin), store, cover)
                      .stream())
          .findFirst();
    } else if (!mutability.mayHaveState(store.access().type())
        || !mutability.mayHaveState(typeOf(origin, store))) {
      return Optional.empty();
    } else if (origin instanceof Parameter) {
      if (isJudgedInCallers(store, typeOf(origin, store))) {
        return Optional.empty();
      }
      return reach(
          Kind.FOREIGN_OBJECT, store.at(store.graph().entry()), Set.of(origin), store, cover);
    } else if (origin instanceof Result && definition != null) {
      if (definition.event() instanceof Call call && Mutability.makesImmutable(call)) {
        return Optional.empty();
      } else if (definition.event() instanceof Access load) {
        return load.mode().read().acquires()
            ? reach(Kind.ACQUIRED_OBJECT, store.at(definition), Set.of(origin), store, cover)
            : Optional.empty();
      }
      return reach(Kind.FOREIGN_OBJECT, store.at(definition), Set.of(origin), store, cover);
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
  boolean builds(Node node, Value object) {
    if (node.event() instanceof Access write) {
      return Mutability.setsState(write) && Graph.origins(write.target().holder()).contains(object);
    } else if (node.event() instanceof Call call) {
      return call.role() == Role.COPY
          ? node.result().equals(object)
          : call.receiver().equals(object)
              && call.role() != Role.PURE
              && view.mutability().mayWrite(call);
    }
    return false;
  }

  private static Set<Value> aliases(Node write, Value object) {
    return write.event() instanceof Access access
        ? Set.copyOf(List.of(object, access.target().holder()))
        : Set.of(object);
  }

  private static Optional<Publication> reach(
      Kind kind, Site data, Set<Value> published, Site store, Cover cover) {
    return data.paths()
        .between(
            data.node(),
            store.node(),
            published,
            cover::excludes,
            trail -> trail.carries(store.access().stored()))
        .map(trail -> new Publication(kind, data, store, trail));
  }

  /** A cache that points back at its owner is one more lazy field, and may be found unset. */
  private boolean isBackLink(Node write, Site store) {
    return write.event() instanceof Access link
        && link.stored().equals(store.access().target().holder())
        && view.guards().isSetLazily(store.at(write).variable());
  }

  /**
   * Whether the callers in view stand for all: code outside the package has no such argument or
   * cannot extend the class, or the class is a set of accessors in several modes.
   */
  private boolean isJudgedInCallers(Site store, TypeRef parameter) {
    MethodFacts method = store.method();
    return method.file().inlines(method.method())
        && (view.program().type(parameter).filter(type -> !type.is(Trait.EXPORTED)).isPresent()
            || view.program()
                .type(method.method().owner())
                .filter(type -> type.is(Trait.ABSTRACT) && !type.is(Trait.EXPORTED))
                .isPresent()
            || Twins.isAmongOrderedAccessors(store));
  }
}
