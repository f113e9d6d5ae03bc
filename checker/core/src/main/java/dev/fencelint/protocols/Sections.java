package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.PathSearch.Step;
import dev.fencelint.flow.Provenance;
import dev.fencelint.flow.SearchPath;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.link.Mutability;
import dev.fencelint.threads.Sharing;
import dev.fencelint.threads.Threads;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Pairs the two ends of a hand-over whose data is the callers' own, as in a lock, a barrier or a
 * reference count. Any write could be such an end, so one of the two must show that ordering is
 * meant.
 */
public final class Sections {
  /** The write that lets a thread go on, and what that thread then does. */
  public record Opening(Site write, Passage passage, Follow follow) {}

  /** The steps that a write should release, and the read that it lets go on. */
  public record Closing(Publication publication, Passage passage) {}

  private final AccessIndex index;
  private final Threads threads;
  private final Sharing sharing;
  private final Passages passages;

  public Sections(AccessIndex index, Threads threads, Sharing sharing, Passages passages) {
    this.sharing = sharing;
    this.index = index;
    this.threads = threads;
    this.passages = passages;
  }

  /**
   * Where a thread goes on after a relaxed read with no acquire, although the write that it saw is
   * meant to release.
   */
  public Optional<Opening> unacquired(Site read) {
    for (Passage passage : passagesOf(read)) {
      Optional<Site> release =
          partners(passage).filter(write -> meansToRelease(write, passage)).findFirst();
      Optional<Site> write =
          release.or(() -> partners(passage).filter(read.method().spinLocks()::frees).findFirst());
      Optional<Follow> follow =
          write.isEmpty() || isLeftToWaiters(passage)
              ? Optional.empty()
              : proceeding(
                      passage,
                      node -> acquires(read, node),
                      node ->
                          release.isPresent() ? leavesView(read.at(node)) : readsData(read, node))
                  .filter(
                      found ->
                          found.segment().path().stream()
                              .skip(1)
                              .noneMatch(node -> acquires(read, node)));
      follow = follow.or(() -> release.flatMap(unlock -> updateUnderLock(passage)));
      if (follow.isPresent()) {
        return Optional.of(new Opening(write.orElseThrow(), passage, follow.get()));
      }
    }
    return Optional.empty();
  }

  /**
   * What a relaxed write fails to release, although the thread that it lets go on is meant to
   * acquire.
   */
  public Optional<Closing> unreleased(Site write) {
    boolean freesLock = write.method().spinLocks().frees(write);
    if (!freesLock && !(write.isAtomic() && (arrives(write) || isLastAct(write)))) {
      return Optional.empty();
    }
    return index
        .readers(write.variable())
        .flatMap(read -> passagesOf(read).stream())
        .filter(
            passage ->
                passage.admits(write)
                    && (freesLock
                        ? passage.kind() == Passage.Kind.CLAIM || meansToAcquire(passage)
                        : meansToAcquire(passage)
                            && threads.mayOverlap(write, passage.read())
                            && !claims(write)))
        .filter(
            passage ->
                freesLock
                    || proceeding(
                            passage, node -> false, node -> leavesView(passage.read().at(node)))
                        .isPresent())
        .findFirst()
        .flatMap(passage -> section(write).map(publication -> new Closing(publication, passage)));
  }

  /**
   * A plain field that the holder of a spin lock reads and rewrites has only that lock to order it.
   */
  private static Optional<Follow> updateUnderLock(Passage passage) {
    Site take = passage.read();
    return !take.method().spinLocks().takenOn(take).contains(passage.way())
        ? Optional.empty()
        : proceeding(
            passage,
            Ordering.fences(take.method(), Barrier.ACQUIRE_FOR_READ)
                .or(node -> node.role().receives() || (node.writes() && take.sameVariable(node))),
            node ->
                readsData(take, node)
                    && take.at(node).root().equals(take.root())
                    && take.at(node).siblings().stream()
                        .anyMatch(
                            store ->
                                store.writes()
                                    && Provenance.inputs(store.access().stored())
                                        .contains(node.result())));
  }

  /**
   * A CAS that replaces whatever it finds in a heap claims nothing that the heap's other writes
   * free.
   */
  private List<Passage> passagesOf(Site read) {
    return read.access().isCas()
            && !(read.access().expected() instanceof Constant)
            && sharing.isMixedMemory(read)
        ? List.of()
        : passages.of(read);
  }

  private Stream<Site> partners(Passage passage) {
    Site read = passage.read();
    return index
        .writers(read.variable())
        .filter(
            write ->
                passage.admits(write)
                    && !claims(write)
                    && !Threads.differInIndex(write, read)
                    && (passage.kind() == Passage.Kind.CLAIM || !write.sharesLockWith(read)));
  }

  private boolean arrives(Site write) {
    return write.access().isUpdate()
        && passages.of(write).stream().anyMatch(passage -> passage.kind() == Passage.Kind.LAST);
  }

  /** An update that claims a variable hands nothing over. */
  private boolean claims(Site write) {
    return write.access().isUpdate()
        && passages.of(write).stream().anyMatch(passage -> passage.kind() == Passage.Kind.CLAIM);
  }

  /**
   * The last to arrive needs nothing from the others if it only wakes a thread that acquires the
   * count itself.
   */
  private boolean isLeftToWaiters(Passage passage) {
    return passage.kind() == Passage.Kind.LAST
        && index
            .readers(passage.read().variable())
            .flatMap(read -> passages.of(read).stream())
            .anyMatch(
                other -> other.kind() != Passage.Kind.LAST && Ordering.acquires(other.read()));
  }

  /**
   * A volatile store is what people write without thinking, so it counts only in a protocol of
   * several steps.
   */
  private static boolean meansToRelease(Site write, Passage passage) {
    return Ordering.releases(write)
        && (write.access().mode().write() != Order.VOLATILE
            || write.access().isUpdate()
            || isPartOfProtocol(passage));
  }

  private static boolean meansToAcquire(Passage passage) {
    Site read = passage.read();
    return Ordering.acquires(read)
        && (read.access().mode().read() != Order.VOLATILE || isPartOfProtocol(passage));
  }

  private static boolean isPartOfProtocol(Passage passage) {
    Site read = passage.read();
    return passage.kind() != Passage.Kind.WAIT
        || read.graph()
            .before(read.node())
            .anyMatch(
                node -> node.writes() && read.at(node).isAtomic() && !read.at(node).isPrivate());
  }

  private static Optional<Follow> proceeding(
      Passage passage, Predicate<Node> barrier, Predicate<Node> use) {
    Site read = passage.read();
    return read.paths()
        .search(
            passage.way(),
            Set.of(),
            path ->
                use.test(path.node()) && !givesUp(path)
                    ? Step.FOUND
                    : barrier.test(path.node())
                            || (read.samePlace(path.node()) && path.node().reads())
                        ? Step.STOP
                        : Step.GO)
        .map(path -> new Follow(read, Follow.Kind.PROCEED, path));
  }

  private static boolean givesUp(SearchPath path) {
    if (!(path.node().event() instanceof Return end)) {
      return false;
    }
    Value value = path.resolve(end.value());
    Long number = Folding.number(value);
    TypeRef result = path.node().frame().method().result();
    return !result.equals(TypeRef.VOID)
        && (value.equals(Value.NULL)
            || (number != null && (number < 0 || (number == 0 && result.equals(TypeRef.BOOLEAN)))));
  }

  /** Any later acquire may be the one that the protocol relies on. */
  private static boolean acquires(Site read, Node node) {
    return Ordering.fences(read.method(), Barrier.ACQUIRE_FOR_READ).test(node)
        || (node.reads() && node.access().mode().read().acquires())
        || (!(node.event() instanceof Assume) && read.method().synchronizes(node));
  }

  private static boolean leavesView(Site site) {
    return site.node().isExit() ? site.method().hasUnseenCallers() : isCallback(site.node());
  }

  static boolean isCallback(Node node) {
    return node.event() instanceof Call call
        && call.role() == Role.NONE
        && call.method().is(Trait.ABSTRACT);
  }

  private static boolean readsData(Site signal, Node node) {
    return node.reads()
        && node.access().isPlain()
        && !node.access().isFinal()
        && !signal.sameVariable(node)
        && !signal.at(node).isPrivate();
  }

  /** Whether the method can return after a write with no other signal and no wait. */
  private boolean isLastAct(Site write) {
    return write.method().hasUnseenCallers()
        && write
            .paths()
            .find(
                write.node(),
                Node::isExit,
                node ->
                    write.failures().contains(node)
                        || node.role().sends()
                        || node.event() instanceof Fence
                        || (node.writes() && write.at(node).isAtomic())
                        || (node.reads()
                            && passages.waitsOn(write.at(node)).findAny().isPresent()
                            && !write.access().isUpdate()))
            .isPresent();
  }

  /**
   * From what a thread did since it last touched the variable, or from its caller, to the write.
   */
  private Optional<Publication> section(Site write) {
    Graph graph = write.graph();
    List<Node> openings =
        graph
            .before(write.node())
            .filter(
                node ->
                    isSameWord(write, node)
                        && (node.writes()
                            || passages.of(write.at(node)).stream()
                                .anyMatch(passage -> graph.precedes(passage.way(), write.node()))))
            .toList();
    Stream<Node> steps =
        graph.nodes().stream()
            .limit(write.node().id())
            .filter(
                node ->
                    graph.precedes(node, write.node())
                        || (!openings.isEmpty() && graph.reaches(node, write.node())))
            .filter(
                node ->
                    isWork(write, node, !openings.isEmpty())
                        && (openings.isEmpty()
                            || openings.stream()
                                .anyMatch(opening -> graph.precedes(opening, node))))
            .sorted(
                Comparator.comparing((Node node) -> node.reads())
                    .thenComparing(node -> -node.id()));
    return Stream.concat(steps, openings.isEmpty() ? Stream.of(graph.entry()) : Stream.empty())
        .map(write::at)
        .flatMap(
            data ->
                write
                    .paths()
                    .between(data.node(), write.node(), Publications.Cover.UNFENCED.excluded(data))
                    .map(path -> new Publication(Publication.Kind.SECTION, data, write, path))
                    .stream())
        .findFirst();
  }

  private boolean isWork(Site signal, Node node, boolean countsReads) {
    if (node.event() instanceof Access access) {
      Site site = signal.at(node);
      return !access.isFinal()
          && !isSameWord(signal, node)
          && !site.isPrivate()
          && (access.writes()
              ? access.mode().write().isRelaxed()
              : access.isPlain()
                  && countsReads
                  && index.writers(site.variable()).findAny().isPresent());
    }
    return node.event() instanceof Call call
        && call.role().isOrdinary()
        && call.role() != Role.FETCH
        && !Mutability.asksValue(call);
  }

  private static boolean isSameWord(Site signal, Node node) {
    return signal.sameVariable(node) && !Threads.differInIndex(signal, signal.at(node));
  }
}
