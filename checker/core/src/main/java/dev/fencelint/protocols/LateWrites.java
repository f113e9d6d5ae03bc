package dev.fencelint.protocols;

import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Approach;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.PathSearch.Step;
import dev.fencelint.flow.Provenance;
import dev.fencelint.flow.SearchPath;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.CellOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.threads.Evidence;
import dev.fencelint.threads.Guards;
import dev.fencelint.threads.Sharing;
import dev.fencelint.threads.Threads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds data that is written only after readers have been told of it. */
public final class LateWrites {
  /**
   * A write that comes too late.
   *
   * @param writer from the store that readers see to the write
   * @param reader from the load of that store's variable to the read of the data
   */
  public record LateWrite(PathSegment writer, PathSegment reader) {}

  private static final Set<String> COLLECTIONS = Set.of("java.util", "java.util.concurrent");

  private final AccessIndex index;
  private final Threads threads;
  private final Sharing sharing;
  private final Guards guards;
  private final Follows follows;

  public LateWrites(
      AccessIndex index, Threads threads, Sharing sharing, Guards guards, Follows follows) {
    this.index = index;
    this.threads = threads;
    this.sharing = sharing;
    this.guards = guards;
    this.follows = follows;
  }

  /** The first write of a field that comes after this store has published the field's object. */
  public Stream<LateWrite> toObjectOf(Site store) {
    Access access = store.access();
    if (access.type().isPrimitive() || !store.method().isNew(access.stored())) {
      return Stream.empty();
    }
    List<Node> accesses = new ArrayList<>(store.method().accessesThrough(access.stored()));
    if (!access.isCas()) {
      store.siblings().stream()
          .flatMap(reload -> store.method().accessesThrough(reload.result()).stream())
          .filter(node -> node.access().writes() && goesThrough(store, store.at(node)))
          .forEach(accesses::add);
      accesses.sort(Comparator.comparingInt(Node::id));
    }
    return firstWritesAfter(store, accesses.stream())
        .flatMap(
            writer -> readerOfField(writer).map(reader -> new LateWrite(writer, reader)).stream());
  }

  /** A call that fills a collection, after this store has set a variable to it lazily. */
  public Optional<LateWrite> toCollectionOf(Site store) {
    if (!(store.access().stored() instanceof Result made
        && made.node().event() instanceof New created
        && COLLECTIONS.contains(created.type().packageName()))) {
      return Optional.empty();
    }
    Graph graph = store.graph();
    return store.siblings().stream()
        .map(store::at)
        .filter(load -> guards.lazyStore(load).equals(Optional.of(store)))
        .flatMap(load -> guards.setWays(load).stream())
        .flatMap(set -> graph.after(store.node(), node -> graph.dominates(set.sibling(), node)))
        .filter(
            node ->
                node.event() instanceof Call call
                    && (call.role() == Role.KEEP || call.role().adds())
                    && (call.receiver().equals(made)
                        || (call.receiver() instanceof Result reload
                            && store.samePlace(reload.node()))))
        .flatMap(
            fill -> PathSegment.between(store, store.at(fill), store.failures()::contains).stream())
        .limit(1)
        .flatMap(
            writer ->
                readers(writer)
                    .flatMap(load -> follows.all(load).stream())
                    .filter(
                        follow ->
                            !follow.use().sharesLockWith(writer.to())
                                && !follow.use().node().span().equals(writer.to().node().span()))
                    .map(follow -> new LateWrite(writer, follow.segment())))
        .findFirst();
  }

  /**
   * The first write of a field that comes after this store has announced it with a constant, which
   * is weak evidence.
   */
  public Stream<LateWrite> announcedBy(Site store) {
    if (!sharing.wantsWeakEvidence()) {
      return Stream.empty();
    }
    Set<Value> marks = Provenance.origins(store.access().stored());
    if (!marks.stream().allMatch(mark -> Folding.number(mark) != null && !mark.equals(Value.ZERO))
        || !store.method().spinLocks().takenOn(store).isEmpty()) {
      return Stream.empty();
    }
    Value holder =
        store.access().target() instanceof CellOf cell && cell.holder() instanceof FinalField held
            ? held.holder()
            : store.access().target().holder();
    return firstWritesAfter(
            store,
            store.method().accessesThrough(holder).stream()
                .filter(node -> store.graph().dominates(store.node(), node)))
        .filter(
            writer ->
                store
                    .graph()
                    .after(writer.to().node(), node -> true)
                    .noneMatch(node -> store.samePlace(node) && node.access().writes()))
        .flatMap(
            writer ->
                readerOfMark(writer, marks).map(reader -> new LateWrite(writer, reader)).stream());
  }

  /** Whether a write finds its object by loading what this store has just stored. */
  private static boolean goesThrough(Site store, Site write) {
    Graph graph = store.graph();
    return write.access().target().holder() instanceof Result reload
        && store.samePlace(reload.node())
        && graph
            .dominators(reload.node())
            .filter(node -> store.samePlace(node) && node.access().writes())
            .limit(1)
            .anyMatch(store.node()::equals)
        && graph
            .before(store.node())
            .noneMatch(node -> write.sameVariable(node) && node.access().writes());
  }

  private Stream<PathSegment> firstWritesAfter(Site store, Stream<Node> accesses) {
    return firstPlainWrites(
        store,
        accesses.filter(
            node ->
                node.id() > store.node().id()
                    && !store.sameVariable(node)
                    && sharing.of(store).isPresent()));
  }

  /**
   * Those of the accesses that give a field its first value after a store or a call has published
   * its object.
   */
  static Stream<PathSegment> firstPlainWrites(Site publisher, Stream<Node> accesses) {
    Graph graph = publisher.graph();
    List<Node> failures = publisher.failures();
    return accesses
        .filter(node -> setsField(node.access()) && graph.precedes(publisher.node(), node))
        .map(publisher::at)
        .filter(
            write ->
                write.siblings().stream()
                    .noneMatch(
                        node ->
                            node.access().writes()
                                && write.samePlace(node)
                                && graph.precedes(node, write.node())))
        .flatMap(
            write ->
                PathSegment.between(
                    publisher,
                    write,
                    node ->
                        failures.contains(node)
                            || (node.id() < publisher.node().id() && write.isMovedBy(node)))
                    .stream());
  }

  private static boolean setsField(Access access) {
    return access.writes()
        && access.isPlain()
        && access.target() instanceof FieldOf
        && !access.stored().equals(Value.NULL)
        && !access.stored().equals(Value.ZERO);
  }

  private Optional<PathSegment> readerOfField(PathSegment writer) {
    Site store = writer.from();
    if (sharing
        .of(store)
        .filter(evidence -> !evidence.weak() && evidence.kind() != Evidence.Kind.LOCKED)
        .isEmpty()) {
      return Optional.empty();
    }
    return readers(writer).flatMap(load -> toEarlyRead(load, writer).stream()).findFirst();
  }

  private Optional<PathSegment> toEarlyRead(Site load, PathSegment writer) {
    Approach toRead = new Approach(node -> isEarly(load.at(node), writer), load.node()::equals);
    Function<SearchPath, Step> visitor =
        path -> {
          Node node = path.node();
          if (node.event() instanceof Merge) {
            return load.paths().isSpent(path) || !toRead.isOpenAt(node) ? Step.STOP : Step.GO;
          }
          return isEarly(load.at(node), writer) && path.is(node.access().target().holder())
              ? Step.FOUND
              : Step.GO;
        };
    return load.paths()
        .search(load.node(), Set.of(load.node().result()), visitor)
        .map(path -> PathSegment.of(load, path));
  }

  private Optional<PathSegment> readerOfMark(PathSegment writer, Set<Value> marks) {

    return readers(writer)
        .flatMap(
            load ->
                seeing(load, marks)
                    .flatMap(
                        way ->
                            load
                                .paths()
                                .find(
                                    way,
                                    node ->
                                        isEarly(load.at(node), writer)
                                            && (load.graph().dominates(way, node)
                                                || (load.access().isLoad()
                                                    && guards.relies(load, way, node))),
                                    node -> false)
                                .stream())
                    .map(path -> PathSegment.of(load, path)))
        .findFirst();
  }

  /** The ways on which a read has found one of the given values, and no other. */
  private static Stream<Node> seeing(Site load, Set<Value> marks) {
    if (load.access().isCas()) {
      return marks.contains(load.access().expected())
          ? load.graph().outcomes(load.node(), true).stream()
          : Stream.empty();
    }
    return load.graph().waysOn(load.node()).stream()
        .filter(
            way ->
                Fact.at(way)
                    .comparedWith(load.node().result())
                    .filter(
                        other ->
                            Fact.at(way).holds()
                                ? marks.contains(other)
                                : load.access().type().equals(TypeRef.BOOLEAN))
                    .isPresent());
  }

  private Stream<Site> readers(PathSegment writer) {
    return index
        .readers(writer.from().variable())
        .filter(
            load ->
                !load.sharesLockWith(writer.to())
                    && !load.node().span().equals(writer.from().node().span()));
  }

  /** Whether a node reads the late field, and neither waits for the write nor checks for it. */
  private boolean isEarly(Site read, PathSegment writer) {
    Site write = writer.to();
    return read.node().event() instanceof Access access
        && access.isLoad()
        && read.variable().equals(write.variable())
        && guards.setWays(read).isEmpty()
        && (threads.mayRace(write, read) || voidsFinal(write, read));
  }

  /** Readers trust a final field with no ordering at all, so a later release does not excuse it. */
  private static boolean voidsFinal(Site write, Site read) {
    return read.access().isFinal()
        && !write.isPrivate()
        && !read.isPrivate()
        && !write.sharesLockWith(read);
  }
}
