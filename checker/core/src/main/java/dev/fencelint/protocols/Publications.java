package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Target.CellOf;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.Mutability;
import dev.fencelint.protocols.Publication.Kind;
import dev.fencelint.threads.Guards;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what a store publishes. */
public final class Publications {
  /** One question about one store. */
  private record Query(Site store, Optional<Variable> data, boolean ofReads, Cover cover) {}

  /** The variables that the writers of a flag access before it. */
  private record Guarded(Set<Variable> written, Set<Variable> read) {}

  /** Which paths to a store count. */
  public enum Cover {
    ALL_PATHS,
    /** Only those with no store fence on them. */
    UNFENCED;

    Predicate<Node> excluded(Site data) {
      return this == UNFENCED
          ? Ordering.fences(data.method(), Barrier.releaseOf(data.node().event()))
          : node -> false;
    }
  }

  private final AccessIndex index;

  private final Guards guards;
  private final AccessorPairs accessorPairs;
  private final Map<Query, Optional<Publication>> answers = new HashMap<>();
  private final Map<MethodFacts, Builders> builders = new HashMap<>();
  private final Map<Variable, Guarded> guarded = new HashMap<>();

  public Publications(AccessIndex index, Guards guards, AccessorPairs accessorPairs) {
    this.index = index;

    this.guards = guards;
    this.accessorPairs = accessorPairs;
  }

  /** The object or address that a store publishes. */
  public Optional<Publication> ofValue(Site store, Cover cover) {
    return answers.computeIfAbsent(
        new Query(store, Optional.empty(), false, cover),
        query ->
            store.access().type().isPrimitive()
                ? ofAddress(store, cover)
                : Provenance.origins(store.access().stored()).stream()
                    .filter(
                        origin ->
                            !store.isSelfLink() && !origin.equals(store.access().target().holder()))
                    .flatMap(origin -> ofObject(store, origin, cover).stream())
                    .min(Comparator.comparing(Publication::kind)));
  }

  /** The write to a variable that a store is the flag for. */
  public Optional<Publication> ofFlag(Site store, Variable data, Cover cover) {
    return ofFlag(store, data, false, cover);
  }

  /** The read of a variable that a store lets another thread overwrite. */
  Optional<Publication> ofFreed(Site store, Variable data, Cover cover) {
    return ofFlag(store, data, true, cover);
  }

  private Optional<Publication> ofFlag(Site store, Variable data, boolean ofReads, Cover cover) {
    return answers.computeIfAbsent(
        new Query(store, Optional.of(data), ofReads, cover),
        query ->
            index.names(data).stream()
                .flatMap(name -> lastFirst(store, store.method().accessesTo(name)))
                .filter(access -> access.node().writes() != ofReads)
                .flatMap(
                    access ->
                        access
                            .paths()
                            .between(
                                access.node(),
                                store.node(),
                                cover == Cover.UNFENCED
                                    ? cover.excluded(access).or(releasedAlready(store))
                                    : cover.excluded(access))
                            .map(path -> new Publication(Kind.FLAG, access, store, path))
                            .stream())
                .findFirst());
  }

  /**
   * The writes that have released all earlier data through a variable, which an update of it
   * carries on.
   */
  private static Predicate<Node> releasedAlready(Site store) {
    return node ->
        store.access().isUpdate()
            && node.writes()
            && store.samePlace(node)
            && node.access().mode().write().releases()
            && !node.access().isCas();
  }

  /** Whether any other variable is accessed before a store in its method. */
  boolean followsAccesses(Site store) {
    return store.method().accesses().stream().anyMatch(node -> comesBefore(node, store));
  }

  /** Those of some accesses that come before a store, the last one first. */
  private static Stream<Site> lastFirst(Site store, List<Node> accesses) {
    return lastFirst(accesses).filter(node -> comesBefore(node, store)).map(store::at);
  }

  private static Stream<Node> lastFirst(List<Node> nodes) {
    return IntStream.iterate(nodes.size() - 1, i -> i >= 0, i -> i - 1).mapToObj(nodes::get);
  }

  /**
   * Whether some writer of a flag first accesses a variable in a way that conflicts with this
   * access.
   */
  boolean guards(Variable flag, Site access) {
    Guarded data = guarded.computeIfAbsent(flag, this::accessedBefore);
    return index.names(access.variable()).stream()
        .anyMatch(
            name ->
                data.written().contains(name)
                    || (access.node().writes() && data.read().contains(name)));
  }

  private Guarded accessedBefore(Variable flag) {
    Guarded found = new Guarded(new HashSet<>(), new HashSet<>());
    index
        .writers(flag)
        .collect(Collectors.groupingBy(Site::method))
        .forEach(
            (method, stores) -> {
              for (Node node : method.accesses()) {
                Set<Variable> kind = node.writes() ? found.written() : found.read();
                if (!kind.contains(method.variable(node))
                    && stores.stream()
                        .anyMatch(
                            store ->
                                comesBefore(node, store)
                                    && (node.writes() || store.isByChoice()))) {
                  kind.add(method.variable(node));
                }
              }
            });
    return found;
  }

  private static boolean comesBefore(Node access, Site store) {
    Graph graph = store.graph();
    // A loop that fills the data may run no rounds, so its writes come first only by its back edge.
    return access.id() < store.node().id()
        && !access.access().isFinal()
        && (access.writes() || !store.samePlace(access))
        && (graph.precedes(access, store.node())
            || (graph.reaches(access, store.node()) && !graph.reaches(store.node(), access)));
  }

  private Optional<Publication> ofAddress(Site store, Cover cover) {
    Set<Value> inputs = Provenance.inputs(store.access().stored());
    return lastFirst(store, store.method().accesses())
        .filter(
            write ->
                write.access().target() instanceof ElementOf
                    && (write.access().isStore() || write.access().mode().write().isRelaxed())
                    && !write.samePlace(store.node()))
        .sorted(Comparator.comparing(write -> write.access().mode().write().releases()))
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
    Mutability mutability = index.linker().mutability();
    Node definition = Provenance.definition(origin);
    boolean isNew = store.method().isNew(origin);
    if (isNew || isKept(store, origin)) {
      Stream<Node> writes =
          isNew
              ? builders(store.method()).of(origin)
              : lastFirst(store.method().accesses()).filter(node -> refills(store, node, origin));
      return writes
          .filter(write -> !isBackLink(write, store))
          .flatMap(
              write ->
                  reach(
                      isNew ? Kind.FRESH_OBJECT : Kind.REUSED_OBJECT,
                      store.at(write),
                      aliases(write, origin),
                      store,
                      cover)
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
      if ((definition.event() instanceof Call call && Mutability.makesImmutable(call))
          || isReturnedAsStateless(definition, store)) {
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

  /**
   * An inlined callee's result type may say more than that of the call which gave it the object.
   */
  private boolean isReturnedAsStateless(Node source, Site store) {
    return source.frame().depth() > 0
        && store
            .graph()
            .between(source, store.node())
            .anyMatch(
                node ->
                    node.event() instanceof Return end
                        && Provenance.origins(end.value()).contains(source.result())
                        && !index
                            .linker()
                            .mutability()
                            .mayHaveState(node.frame().method().result()));
  }

  /**
   * Whether an atomic store is of an object from a final field, or from a variable that is never
   * accessed atomically.
   */
  private boolean isKept(Site store, Value origin) {
    if (!store.isAtomic()
        || !(origin instanceof Result source && source.node().event() instanceof Access load)) {
      return store.isAtomic()
          && origin instanceof FinalField held
          && !held.field().is(Trait.STATIC)
          && !held.field().is(Trait.CAPTURED)
          && !held.field().isOuter();
    }
    Variable home = store.at(source.node()).variable();
    return load.isLoad()
        && load.isPlain()
        && home.field().isPresent()
        && index.sites(home).stream().noneMatch(Site::isAtomic);
  }

  /** Whether a node is a relaxed store to an object, or to an atomic in one of its final fields. */
  private static boolean refills(Site store, Node node, Value object) {
    if (!(node.event() instanceof Access write
            && write.isStore()
            && write.mode().write().isRelaxed())
        || node.equals(store.node())
        || write.stored().equals(Value.NULL)) {
      return false;
    }
    Value holder = write.target().holder();
    Value owner =
        (write.target() instanceof CellOf && holder instanceof FinalField held)
            ? held.holder()
            : holder;
    return owner.equals(object) || owner.equals(store.access().stored());
  }

  private static TypeRef typeOf(Value origin, Site store) {
    MethodRef method = store.method().method();
    if (origin instanceof Parameter parameter && parameter.index() <= method.parameters().size()) {
      return parameter.index() == 0
          ? method.owner()
          : method.parameters().get(parameter.index() - 1);
    }
    return (origin instanceof Result result
            && result.node().event() instanceof Call call
            && !call.method().result().equals(TypeRef.UNKNOWN))
        ? call.method().result()
        : TypeRef.OBJECT;
  }

  Builders builders(MethodFacts method) {
    return builders.computeIfAbsent(method, Builders::new);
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
            cover.excluded(data),
            path -> path.carries(store.access().stored()))
        .map(path -> new Publication(kind, data, store, path));
  }

  /** A cache that points back at its owner is one more lazy field, and may be found unset. */
  private boolean isBackLink(Node write, Site store) {
    return write.event() instanceof Access link
        && link.stored().equals(store.access().target().holder())
        && guards.isSetLazily(store.at(write).variable());
  }

  /**
   * Whether the callers in view stand for all: code outside the package has no such argument or
   * cannot extend the class, or the class is a set of accessors in several modes.
   */
  private boolean isJudgedInCallers(Site store, TypeRef parameter) {
    MethodFacts method = store.method();
    return index.fileOf(method).inlines(method.method())
        && (index
                .linker()
                .program()
                .type(parameter)
                .filter(type -> !type.is(Trait.EXPORTED))
                .isPresent()
            || index
                .linker()
                .program()
                .type(method.method().owner())
                .filter(type -> type.is(Trait.ABSTRACT) && !type.is(Trait.EXPORTED))
                .isPresent()
            || accessorPairs.isAmongOrderedAccessors(store));
  }
}
