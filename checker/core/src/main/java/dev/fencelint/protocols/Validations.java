package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value.Parameter;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.protocols.Publications.Cover;
import dev.fencelint.protocols.ReadWindows.Window;
import dev.fencelint.threads.Confinement;
import dev.fencelint.threads.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds optimistic reads: a load of a version, reads of data, and a load that validates them. */
public final class Validations {
  /**
   * One optimistic read, and a writer that it must notice.
   *
   * @param reader from a relaxed read of the data to the validating load
   * @param writer from the write of the version to the write of the data
   */
  public record Validation(PathSegment reader, PathSegment writer) {
    public Scenario scenario() {
      return Scenario.validation(writer, reader);
    }
  }

  private final AccessIndex index;

  private final ReadWindows windows;
  private final Publications publications;

  private final Map<Variable, List<Window>> windowsOn = new HashMap<>();

  public Validations(AccessIndex index, Confinement confinement, Publications publications) {
    this.index = index;
    this.windows = new ReadWindows(confinement);
    this.publications = publications;
  }

  /** A read of data that this validating load may overtake. */
  public Optional<Validation> unfencedReader(Site check) {
    return windows.closedBy(check).stream()
        .flatMap(
            window ->
                window.data().stream()
                    .flatMap(
                        data ->
                            PathSegment.between(
                                data,
                                check,
                                Ordering.fences(check.method(), Barrier.ACQUIRE_FOR_READ))
                                .stream())
                    .flatMap(
                        reader ->
                            writers(window, reader.from(), node -> false)
                                .map(writer -> new Validation(reader, writer))))
        .findFirst();
  }

  /** A read of data that may overtake this relaxed load, which a later one is compared with. */
  public Optional<Handover> unacquiredStart(Site first) {
    return windows
        .in(first.method())
        .filter(window -> window.first().equals(first) && first.sameVariable(window.check().node()))
        .flatMap(
            window ->
                window.data().stream()
                    .filter(
                        data ->
                            data.node().event() instanceof Access
                                && writers(window, data, node -> false).findAny().isPresent()))
        .flatMap(
            data ->
                first
                    .paths()
                    .between(
                        first.node(),
                        data.node(),
                        Ordering.fences(first.method(), Barrier.ACQUIRE_FOR_READ))
                    .stream())
        .map(path -> new Follow(first, Follow.Kind.GUARD, path))
        .flatMap(
            follow ->
                index
                    .writers(first.variable())
                    .flatMap(
                        store ->
                            publications
                                .ofFlag(store, follow.use().variable(), Cover.ALL_PATHS)
                                .stream())
                    .map(flag -> new Handover(flag, follow)))
        .findFirst();
  }

  /** A write of data that may become visible only after this store has ended its write section. */
  public Optional<Handover> unreleasedEnd(Site store) {
    if (!store.isAtomic()
        || store.siblings().stream()
            .anyMatch(node -> node.writes() && store.graph().precedes(store.node(), node))) {
      return Optional.empty();
    }
    return index
        .readers(store.variable())
        .map(Site::method)
        .distinct()
        .flatMap(windows::in)
        .filter(
            window ->
                window.first().variable().equals(store.variable())
                    && !Threads.differInIndex(store, window.first()))
        .flatMap(
            window ->
                window.data().stream()
                    .filter(
                        data ->
                            data.node().reads()
                                && writers(window, data, node -> false).findAny().isPresent())
                    .flatMap(
                        data ->
                            publications.ofFlag(store, data.variable(), Cover.UNFENCED).stream()
                                .flatMap(
                                    flag ->
                                        data
                                            .paths()
                                            .between(
                                                window.first().node(), data.node(), node -> false)
                                            .map(
                                                path ->
                                                    new Handover(
                                                        flag,
                                                        new Follow(
                                                            window.first(),
                                                            Follow.Kind.GUARD,
                                                            path)))
                                            .stream())))
        .findFirst();
  }

  /** A write of data that may overtake this write of a version. */
  public Optional<Validation> unfencedWriter(Site bump) {
    if (!bump.isAtomic() || bump.isPrivate()) {
      return Optional.empty();
    }
    for (Window window :
        windowsOn.computeIfAbsent(
            bump.variable(), version -> windows.closedBy(index.readers(version)))) {
      for (Site data : window.data()) {
        Optional<Validation> found =
            writer(window, bump, data, Ordering.fences(bump.method(), Barrier.RELEASE_OF_WRITE))
                .filter(writer -> !isOrdered(writer.to()))
                .flatMap(
                    writer ->
                        PathSegment.between(data, window.check(), node -> false)
                            .map(reader -> new Validation(reader, writer)));
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  /**
   * For a method that only compares a caller's stamp with a version: a write of that version whose
   * trailing fence shows that the data, too, is left to callers.
   */
  public Optional<Site> openedForCallers(Site check) {
    boolean comparesStamp =
        check.isAtomic()
            && check.method().hasUnseenCallers()
            && check.isBareAccessor()
            && check.graph().waysOn(check.node()).stream()
                .anyMatch(
                    way ->
                        Fact.at(way)
                            .comparedWith(check.node().result())
                            .filter(Parameter.class::isInstance)
                            .isPresent());
    return comparesStamp
        ? index
            .writers(check.variable())
            .filter(bump -> bump.access().isCas() && TrailingFences.after(bump).isPresent())
            .findFirst()
        : Optional.empty();
  }

  /** Whether a read comes before the validation that covers it. */
  boolean isOptimistic(Site read) {
    if (Threads.isValidated(read)) {
      return !read.isLocked();
    }
    return windows
        .in(read.method())
        .anyMatch(
            window ->
                ReadWindows.isCounter(window.check())
                    && window.first().graph().dominates(window.first().node(), read.node())
                    && read.graph().precedes(read.node(), window.check().node())
                    && !read.node().equals(window.first().node()));
  }

  private Stream<PathSegment> writers(Window window, Site data, Predicate<Node> barrier) {
    return index
        .writers(window.check().variable())
        .flatMap(bump -> writer(window, bump, data, barrier).stream());
  }

  /** From a write of the version to a write, in place, of what the reader reads. */
  private static Optional<PathSegment> writer(
      Window window, Site bump, Site data, Predicate<Node> barrier) {
    if (Threads.differInIndex(bump, window.check())) {
      return Optional.empty();
    }
    Graph graph = bump.graph();
    return graph.nodes().stream()
        .filter(
            node ->
                node.id() > bump.node().id()
                    && overwrites(bump.at(node), data, bump)
                    && !isReadersOwn(node, window)
                    && graph.precedes(bump.node(), node))
        .filter(
            node ->
                window.first().samePlace(window.check().node())
                    || closes(bump.at(node), window.first()))
        .flatMap(
            node ->
                PathSegment.between(
                    bump,
                    bump.at(node),
                    other ->
                        barrier.test(other) || (bump.samePlace(other) && other.access().writes()))
                    .stream())
        .filter(segment -> !closesEarlierWrites(segment, data) && !isClaimedOtherwise(segment))
        .findFirst();
  }

  /**
   * A write that only a later CAS permits belongs to that, unless the version goes on to close it.
   */
  private static boolean isClaimedOtherwise(PathSegment writer) {
    Site bump = writer.from();
    Node write = writer.to().node();
    Graph graph = bump.graph();
    return writer.path().stream()
            .skip(1)
            .filter(node -> node.writes() && node.access().isCas())
            .flatMap(cas -> graph.outcomes(cas, true).stream())
            .anyMatch(won -> graph.dominates(won, write))
        && bump.siblings().stream()
            .noneMatch(
                node ->
                    node.writes()
                        && graph.precedes(write, node)
                        && bump.at(node).visibleFrame().equals(bump.visibleFrame()));
  }

  /** A method that writes what it has read between the loads owns that data, whoever calls it. */
  private static boolean isReadersOwn(Node write, Window window) {
    MethodRef reader = window.first().visibleFrame().around(window.check().visibleFrame()).method();
    for (Frame frame = write.frame(); frame != null; frame = frame.caller()) {
      if (frame.method().equals(reader)) {
        return frame.depth() > 0;
      }
    }
    return false;
  }

  private static boolean overwrites(Site write, Site data, Site bump) {
    Event event = write.node().event();
    if (data.node().event() instanceof Call) {
      return event instanceof Call call
          && call.role() == Role.NONE
          && call.method().result().equals(TypeRef.VOID)
          && call.receiver() instanceof Result old
          && bump.samePlace(old.node())
          && old.node().id() <= bump.node().id();
    }
    return event instanceof Access access
        && access.writes()
        && !access.isUpdate()
        && write.variable().equals(data.variable())
        && !bump.samePlace(write.node())
        && !write.isPrivate();
  }

  /** With two counters, the writer must go on to the one that readers load first. */
  private static boolean closes(Site write, Site first) {
    return write
        .method()
        .sites()
        .anyMatch(
            store ->
                store.access().writes()
                    && store.variable().equals(first.variable())
                    && !Threads.differInIndex(store, first)
                    && write.graph().precedes(write.node(), store.node()));
  }

  /**
   * Where one write section follows another, the write that ends the first does not open the
   * second.
   */
  private static boolean closesEarlierWrites(PathSegment segment, Site data) {
    Site bump = segment.from();
    return bump.graph()
        .dominators(bump.node())
        .map(bump::at)
        .filter(
            site ->
                overwrites(site, data, bump)
                    || (bump.samePlace(site.node()) && site.access().writes()))
        .limit(1)
        .anyMatch(site -> !bump.samePlace(site.node()));
  }

  private static boolean isOrdered(Site write) {
    return write.node().event() instanceof Access access && access.mode().write().releases();
  }
}
