package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.threads.Guards;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
                Looks.isTested(look)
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
        || Looks.comparesWith(load, store)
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
    return Looks.isTested(load)
        && load.isAtomic()
        && (passages.waitsOn(load).findAny().isPresent() || Looks.isScan(load));
  }

  private Optional<Handshakes.Handshake> mirrored(Site store, Site load) {
    return mirrorsOf(load.variable(), store.variable()).stream()
        .filter(
            other ->
                (isFenced(other)
                        && (Looks.decides(load, other.to()) || Looks.decides(other.to(), load)))
                    || (Looks.comparesWith(load, store)
                        && Looks.comparesWith(other.to(), other.from()))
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
        .or(() -> Looks.isTested(load) ? againstLoads(store, load) : Optional.empty());
  }

  private Optional<Handshakes.Handshake> againstLoads(Site store, Site load) {
    return index
        .readers(store.variable())
        .filter(
            second ->
                !second.method().fences().isEmpty() && !second.method().equals(store.method()))
        .flatMap(
            second ->
                Looks.claimsAfter(second)
                    .filter(cas -> cas.variable().equals(load.variable()))
                    .flatMap(
                        cas ->
                            PathSegment.between(Looks.expected(cas), second, node -> false)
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
    return Looks.claimsAfter(load)
        .filter(
            cas ->
                Looks.expected(cas).access().mode().read() != Order.VOLATILE
                    || load.access().mode().read() != Order.VOLATILE)
        .flatMap(
            cas ->
                mirrorsOf(load.variable(), cas.variable()).stream()
                    .filter(other -> isFenced(other) && Looks.isTested(other.to()))
                    .flatMap(
                        other ->
                            unordered(Looks.expected(cas), load)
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
