package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.threads.Guards;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds handshakes by their other half. Store-load order is dear and of no use alone, so a side
 * that has it shows what the side that mirrors it must do, whatever either decides.
 */
final class HalfHandshakes {
  private final AccessIndex index;
  private final Guards guards;
  private final Passages passages;
  private final Decisions decisions;
  private final Map<List<Variable>, List<PathSegment>> mirrors = new HashMap<>();
  private final Map<Variable, Boolean> fencedOrWatched = new HashMap<>();

  HalfHandshakes(AccessIndex index, Guards guards, Passages passages, Decisions decisions) {
    this.index = index;
    this.guards = guards;
    this.passages = passages;
    this.decisions = decisions;
  }

  /**
   * A handshake in which this load may overtake one of the stores, a caller's store, or an earlier
   * load.
   */
  Optional<Handshakes.Handshake> withLoad(Site load, List<Site> stores) {
    if (!load.node().reads() || !load.isAtomic() || load.isPrivate()) {
      return Optional.empty();
    }
    return stores.stream()
        .filter(
            store ->
                store.isAtomic()
                    && (store.node().id() < load.node().id() || comesRoundTo(store, load))
                    && !store.samePlace(load.node())
                    && !clears(store)
                    && !store.isInOtherOperationThan(load))
        .filter(
            store ->
                !Ordering.staysBefore(store, load.access().mode().read())
                    && mayBeMirrored(store, load))
        .flatMap(store -> mirrored(store, load).stream())
        .findFirst()
        .or(() -> afterLoad(load))
        .or(() -> afterCallersStore(load));
  }

  /**
   * A store that announces a thread to one that fences before it looks, while the load after it is
   * the caller's.
   */
  Optional<Handshakes.Handshake> withCallersLoad(Site store) {
    if (!store.isAtomic()
        || store.access().mode().write() == Order.VOLATILE
        || guards.lowers(store)
        || store.isLocked()
        || store.isBareAccessor()) {
      return Optional.empty();
    }
    return index
        .readers(store.variable())
        .filter(
            look ->
                isTested(look)
                    && (wakes(look) || look.graph().isInLoop(look.node()))
                    && store.siblings().stream()
                        .noneMatch(node -> node.span().equals(look.node().span())))
        .flatMap(look -> fromEntry(look).filter(HalfHandshakes::isFenced).stream())
        .findFirst()
        .flatMap(
            other ->
                toCaller(store)
                    .filter(weak -> !isFenced(weak))
                    .flatMap(weak -> unordered(store, weak.to()))
                    .map(
                        weak ->
                            new Handshakes.Handshake(
                                weak,
                                wakes(other.to()) ? Decision.Kind.WAIT : Decision.Kind.PROTECTION,
                                other)));
  }

  /**
   * A quick test: the other side reads what is stored here, and must have a full fence or be
   * looking for threads.
   */
  private boolean mayBeMirrored(Site store, Site load) {
    return isWatching(load)
        || comparesWith(load, store)
        || fencedOrWatched.computeIfAbsent(
            store.variable(),
            variable ->
                index
                    .readers(variable)
                    .anyMatch(
                        read ->
                            isWatching(read)
                                || read.method().fences().stream()
                                    .anyMatch(fence -> Barrier.STORE_LOAD.isFence(fence.event()))));
  }

  private boolean isWatching(Site load) {
    return isTested(load)
        && load.isAtomic()
        && (passages.waitsOn(load).findAny().isPresent() || isScan(load));
  }

  private Optional<Handshakes.Handshake> mirrored(Site store, Site load) {
    return mirrorsOf(load.variable(), store.variable()).stream()
        .filter(
            other ->
                (isFenced(other) && (decides(load, other.to()) || decides(other.to(), load)))
                    || (comparesWith(load, store) && comparesWith(other.to(), other.from()))
                    || watches(load, other.from())
                    || watches(other.to(), store))
        .filter(other -> !waitsFor(load, other.from()) && !waitsFor(other.to(), store))
        .filter(
            other ->
                !isOwnHalf(other, store, load)
                    && !other.from().sharesLockWith(load)
                    && !other.to().sharesLockWith(store))
        .findFirst()
        .flatMap(
            other ->
                unordered(store, load)
                    .map(weak -> new Handshakes.Handshake(weak, Decision.Kind.EXCLUSION, other)))
        .or(() -> isTested(load) ? againstLoads(store, load) : Optional.empty());
  }

  private Optional<Handshakes.Handshake> againstLoads(Site store, Site load) {
    return index
        .readers(store.variable())
        .filter(
            second ->
                !second.method().fences().isEmpty() && !second.method().equals(store.method()))
        .flatMap(
            second ->
                claimsAfter(second)
                    .filter(cas -> cas.variable().equals(load.variable()))
                    .flatMap(
                        cas ->
                            PathSegment.between(expected(cas), second, node -> false)
                                .filter(
                                    loads ->
                                        isFenced(loads)
                                            && unordered(loads.from(), second).isEmpty())
                                .stream()
                                .flatMap(
                                    loads ->
                                        unordered(store, load)
                                            .map(
                                                weak ->
                                                    new Handshakes.Handshake(
                                                        weak,
                                                        Decision.Kind.EXCLUSION,
                                                        loads,
                                                        Scenario.relayedHandshake(
                                                            loads, weak, cas)))
                                            .stream())))
        .findFirst();
  }

  private Optional<Handshakes.Handshake> afterLoad(Site load) {
    return claimsAfter(load)
        .filter(
            cas ->
                expected(cas).access().mode().read() != Order.VOLATILE
                    || load.access().mode().read() != Order.VOLATILE)
        .flatMap(
            cas ->
                mirrorsOf(load.variable(), cas.variable()).stream()
                    .filter(other -> isFenced(other) && isTested(other.to()))
                    .flatMap(
                        other ->
                            unordered(expected(cas), load)
                                .map(
                                    weak ->
                                        new Handshakes.Handshake(
                                            weak,
                                            Decision.Kind.EXCLUSION,
                                            other,
                                            Scenario.relayedHandshake(weak, other, cas)))
                                .stream()))
        .findFirst();
  }

  /**
   * The CASes that a tested load decides on, and that expect what an earlier load found. That one
   * stands for the store of the last thread to get through, as it does for a thief in a
   * work-stealing deque.
   */
  private static Stream<Site> claimsAfter(Site load) {
    Graph graph = load.graph();
    return !isTested(load) || load.siblings().stream().anyMatch(Node::writes)
        ? Stream.empty()
        : load.method()
            .sites()
            .filter(
                cas ->
                    cas.access().isCas()
                        && graph.precedes(load.node(), cas.node())
                        && cas.access().expected() instanceof Result first
                        && cas.samePlace(first.node())
                        && graph.precedes(first.node(), load.node())
                        && !load.isInOtherOperationThan(cas));
  }

  private static Site expected(Site cas) {
    return cas.at(((Result) cas.access().expected()).node());
  }

  /** A store that puts back the first value announces nothing. */
  private boolean clears(Site store) {
    return guards.lowers(store) && (store.access().isUpdate() || Guards.stepOf(store).isEmpty());
  }

  /**
   * A look for a waiter that has announced itself behind a fence, while the condition is the
   * callers'.
   */
  private Optional<Handshakes.Handshake> afterCallersStore(Site load) {
    if (load.access().mode().read() == Order.VOLATILE
        || !load.method().hasUnseenCallers()
        || !wakes(load)
        || fromEntry(load).isEmpty()) {
      return Optional.empty();
    }
    return index
        .writers(load.variable())
        .filter(store -> !guards.lowers(store))
        .flatMap(store -> toCaller(store).filter(HalfHandshakes::isFenced).stream())
        .findFirst()
        .flatMap(
            other ->
                unordered(load.method().entry(), load)
                    .map(weak -> new Handshakes.Handshake(weak, Decision.Kind.WAKE, other)));
  }

  /** The fully ordered pairs of a write that raises one variable and a later read of another. */
  private List<PathSegment> mirrorsOf(Variable written, Variable read) {
    List<Variable> question = List.of(written, read);
    List<PathSegment> known = mirrors.get(question);
    if (known == null) {
      known =
          index
              .writers(written)
              .filter(store -> store.isAtomic() && !clears(store))
              .flatMap(
                  store ->
                      store.method().accessesTo(read).stream()
                          .filter(
                              node ->
                                  node.access().isLoad()
                                      && !store.samePlace(node)
                                      && store.graph().precedes(store.node(), node))
                          .map(store::at)
                          .filter(
                              load ->
                                  load.isAtomic()
                                      && !load.isPrivate()
                                      && !store.isInOtherOperationThan(load)
                                      && Ordering.gap(store, load, Barrier.STORE_LOAD).isEmpty())
                          .flatMap(
                              load ->
                                  PathSegment.between(
                                      store,
                                      load,
                                      node ->
                                          Handshakes.isWait(node)
                                              || store.failures().contains(node)
                                              || (store.samePlace(node) && node.writes()))
                                      .stream()))
              .toList();
      mirrors.put(question, known);
    }
    return known;
  }

  private static Optional<PathSegment> unordered(Site first, Site load) {
    List<Node> failures = first.failures();
    return Ordering.gap(
        first,
        load,
        Barrier.STORE_LOAD,
        node ->
            Handshakes.isWait(node)
                || failures.contains(node)
                || (node.writes() && load.node().reads() && load.samePlace(node))
                || (first.node().writes()
                    && (first.isMovedBy(node) || (first.samePlace(node) && node.writes()))));
  }

  /**
   * Whether a load looks for threads that have announced themselves by the write, and will withdraw
   * by another.
   */
  private boolean watches(Site load, Site announcement) {
    return isWatching(load)
        && !guards.lowers(announcement)
        && announcement.graph().waysOn(announcement.node()).isEmpty()
        && index.writers(load.variable()).anyMatch(guards::lowers);
  }

  private static boolean isScan(Site load) {
    Graph graph = load.graph();
    return load.access().target() instanceof ElementOf
        && graph
            .loopsAround(load.node())
            .limit(1)
            .anyMatch(
                head ->
                    graph.loop(head).stream()
                        .noneMatch(
                            node ->
                                node.writes()
                                    || (node.event() instanceof Call call
                                        && call.role().isOrdinary())));
  }

  /** A thread that waits to see a write loses nothing by seeing it late. */
  private boolean waitsFor(Site load, Site write) {
    return passages
        .waitsOn(load)
        .anyMatch(wait -> !guards.meansUnset(load, wait.fact()).orElse(true) && wait.admits(write));
  }

  /**
   * A method that makes both writes itself is not the other party to its own store, unless the two
   * sides are alike.
   */
  private static boolean isOwnHalf(PathSegment other, Site store, Site load) {
    return other.from().method().equals(store.method())
        && !store.variable().equals(load.variable())
        && !other.from().graph().precedes(other.from().node(), load.node());
  }

  /** The path from the entry to the first atomic access of a method. */
  private static Optional<PathSegment> fromEntry(Site load) {
    return load.graph()
            .before(load.node())
            .anyMatch(node -> node.event() instanceof Access && load.at(node).isAtomic())
        ? Optional.empty()
        : PathSegment.between(load.method().entry(), load, node -> false);
  }

  /** The path from a write to a callback or the return, if no atomic access comes first. */
  private static Optional<PathSegment> toCaller(Site store) {
    List<Node> failures = store.failures();
    return store
        .paths()
        .find(
            store.node(),
            node ->
                Sections.isCallback(node) || (node.isExit() && store.method().hasUnseenCallers()),
            node ->
                failures.contains(node)
                    || (node.event() instanceof Access && store.at(node).isAtomic()))
        .map(path -> PathSegment.of(store, path));
  }

  private boolean wakes(Site load) {
    return decisions.action(load).filter(action -> action.kind() == Decision.Kind.WAKE).isPresent();
  }

  /** Whether one load is tested, and the other is tested too or leads to an object that is used. */
  private static boolean decides(Site load, Site other) {
    return isTested(load)
        && (isTested(other) || !other.method().accessesThrough(other.node().result()).isEmpty());
  }

  /** Whether a thread moves its own index, and then looks whether it has passed another's. */
  private static boolean comparesWith(Site load, Site store) {
    Value own = store.access().stored();
    return store.access().isStore()
        && own instanceof Operation
        && !store.sameVariable(load.node())
        && load.graph().waysOn(load.node()).stream()
            .anyMatch(
                way ->
                    Fact.at(way).test() instanceof Operation test
                        && test.operator() == Operator.LESS
                        && test.operands().contains(own)
                        && test.operands().contains(load.node().result()));
  }

  private static boolean isTested(Site load) {
    return !load.graph().waysOn(load.node()).isEmpty();
  }

  private static boolean isFenced(PathSegment segment) {
    return segment.path().stream().anyMatch(node -> Barrier.STORE_LOAD.isFence(node.event()));
  }

  /** Whether a loop that waits raises a flag again before it looks again. */
  private boolean comesRoundTo(Site store, Site load) {
    return Decisions.raisesFlag(store)
        && passages.waitsOn(load).findAny().isPresent()
        && store.graph().reaches(store.node(), load.node());
  }
}
