package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Fact;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.protocols.Decision.Kind;
import dev.fencelint.threads.Guards;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds pairs of threads that each write one variable and then read the other's. */
public final class Handshakes {
  /**
   * A handshake that can fail.
   *
   * @param weak from a store to a load that may overtake it
   */
  public record Handshake(PathSegment weak, Kind decision, PathSegment other, Scenario scenario) {
    Handshake(PathSegment weak, Kind decision, PathSegment other) {
      this(weak, decision, other, Scenario.handshake(weak, other));
    }
  }

  /** What the other side of a handshake must write, and then read. */
  private record Mirror(Variable written, Variable read, Kind decision) {}

  private final AccessIndex index;
  private final Decisions decisions;
  private final HalfHandshakes halves;
  private final Map<Mirror, List<PathSegment>> mirrors = new HashMap<>();

  public Handshakes(AccessIndex index, Guards guards, Passages passages) {
    this.index = index;
    this.decisions = new Decisions(index, guards);
    this.halves = new HalfHandshakes(index, guards, passages, decisions);
  }

  /** The handshakes in which this method's side lacks full ordering, one for each load. */
  public Stream<Handshake> in(MethodFacts method) {
    if (method.sites().noneMatch(Site::isAtomic)
        && method.calls(Role.RECEIVE::equals).findAny().isEmpty()) {
      return Stream.empty();
    }
    List<Site> stores =
        method
            .sites()
            .filter(store -> maySignal(store) && !store.isPrivate())
            .sorted(
                Comparator.comparing((Site store) -> !store.isAtomic())
                    .thenComparing(store -> -store.node().id()))
            .toList();
    Stream<Handshake> byLoad =
        method.graph().nodes().stream()
            .filter(Handshakes::loads)
            .map(node -> new Site(method, node))
            .flatMap(
                load ->
                    (stores.isEmpty() ? Optional.<Handshake>empty() : withLoad(load, stores))
                        .or(() -> halves.withLoad(load, stores)).stream());
    return Stream.concat(
        byLoad, stores.stream().flatMap(store -> halves.withCallersLoad(store).stream()));
  }

  private Optional<Handshake> withLoad(Site load, List<Site> stores) {
    Optional<Decision> byAction = decisions.action(load);
    if (byAction.isEmpty() && (load.graph().waysOn(load.node()).isEmpty() || !isExplicit(load))) {
      return Optional.empty();
    }
    Order read = readOrder(load);
    BitSet unseparated = null;
    boolean waits = byAction.filter(action -> action.kind() == Kind.WAIT).isPresent();
    for (Site store : stores) {
      if ((!waits && store.node().id() >= load.node().id())
          || store.samePlace(load.node())
          || !mayBelongTogether(store, load)
          || store.isInOtherOperationThan(load)) {
        continue;
      }
      unseparated = unseparated == null ? unseparatedFrom(load) : unseparated;
      boolean candidate =
          store.node().successors().stream().mapToInt(Node::id).anyMatch(unseparated::get)
              && !Ordering.staysBefore(store, read);
      Optional<Decision> decision =
          candidate
              ? byAction
                  .or(() -> decisions.withoutAction(store, load))
                  .filter(made -> !looksAgain(store, load, made))
              : Optional.empty();
      Optional<Handshake> found =
          decision.flatMap(
              made ->
                  otherSide(store, load, made)
                      .flatMap(
                          other ->
                              unordered(store, load, made)
                                  .map(weak -> new Handshake(weak, made.kind(), other))));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** The ids of a load and of the nodes that lead to it with nothing to order a store before it. */
  private static BitSet unseparatedFrom(Site load) {
    BitSet ids =
        load.graph().leadingTo(load.node(), node -> !separates(load.at(node), readOrder(load)));
    ids.set(load.node().id());
    return ids;
  }

  /** A plain access is part of a handshake only beside, or around, the access that it goes with. */
  private static boolean mayBelongTogether(Site store, Site load) {
    if (isExplicit(store) == isExplicit(load)) {
      return isExplicit(store);
    }
    Frame first = store.visibleFrame();
    Frame second = load.visibleFrame();
    return first.encloses(second) || second.encloses(first);
  }

  /** A scan that finds nothing to wake, and goes on to look again, has not decided anything yet. */
  private static boolean looksAgain(Site store, Site load, Decision decision) {
    return decision.kind() == Kind.WAKE
        && decision
            .way()
            .filter(
                way ->
                    load.graph()
                            .after(way.sibling(), node -> node.id() > store.node().id())
                            .anyMatch(load.node()::equals)
                        && !isExplicit(load))
            .isPresent();
  }

  /** A path on which the load may be satisfied before the store is visible. */
  private Optional<PathSegment> unordered(Site store, Site load, Decision decision) {
    List<Node> failures = store.failures();
    return Ordering.gap(
        store,
        load,
        Barrier.STORE_LOAD,
        node ->
            isWait(node)
                || store.isMovedBy(node)
                || failures.contains(node)
                || (store.samePlace(node) && node.access().writes())
                || decidesFirst(store, store.at(node), decision)
                || arbitrates(node, load, decision));
  }

  /**
   * A load that stays behind the store, and decides the same, is the one that the handshake is on.
   */
  private boolean decidesFirst(Site store, Site earlier, Decision decision) {
    return earlier.node().event() instanceof Access access
        && access.reads()
        && Ordering.staysBefore(store, access.mode().read())
        && decisions.action(earlier).filter(action -> action.kind() == decision.kind()).isPresent()
        && decision.kind() == Kind.WAKE;
  }

  /**
   * Where an update picks the flag to look at, it is the update that excludes, and not the flags.
   */
  private static boolean arbitrates(Node update, Site load, Decision decision) {
    return decision.kind() == Kind.EXCLUSION
        && update.writes()
        && load.root().equals(update.result());
  }

  private static Order readOrder(Site load) {
    return Ordering.modeOf(load).read();
  }

  private static boolean separates(Site site, Order read) {
    return isWait(site.node()) || Ordering.drainsStores(site, read);
  }

  /** A timed wait loses no wake-up, and a load after any other no longer decides on it. */
  static boolean isWait(Node node) {
    return node.event() instanceof Call call
        && (call.role() == Role.PARK || (call.role() == Role.PAUSE && !call.arguments().isEmpty()));
  }

  /** Code that writes what the weak side reads, and then tests what the weak side wrote. */
  private Optional<PathSegment> otherSide(Site store, Site load, Decision decision) {
    return mirrors
        .computeIfAbsent(
            new Mirror(load.variable(), store.variable(), decision.kind()), this::segments)
        .stream()
        .filter(
            other ->
                isAnotherThreads(other, store, load)
                    && sways(other.from(), load, decision)
                    && answers(other, load, decision))
        .filter(
            other ->
                !other.from().sharesLockWith(load)
                    && other.path().stream()
                        .noneMatch(node -> other.from().at(node).sharesLockWith(store)))
        .findFirst();
  }

  /**
   * From the graph itself, since the file that declares one variable need not declare the other.
   */
  private List<Site> answers(MethodFacts method, Mirror mirror) {
    return method.accessesTo(mirror.read()).stream()
        .map(node -> new Site(method, node))
        .filter(
            load -> load.access().reads() && !load.isPrivate() && isAnswer(load, mirror.decision()))
        .toList();
  }

  private List<PathSegment> segments(Mirror mirror) {
    Kind decision = mirror.decision();
    Map<MethodFacts, List<Site>> answers = new HashMap<>();
    boolean oneVariable = mirror.written().equals(mirror.read());
    List<PathSegment> segments = new ArrayList<>();
    for (Site store : index.changes(mirror.written()).toList()) {
      Set<Node> later =
          answers.computeIfAbsent(store.method(), method -> answers(method, mirror)).stream()
              .filter(load -> isExplicit(store) || isExplicit(load))
              .map(Site::node)
              .filter(
                  node -> !oneVariable || (decision == Kind.EXCLUSION && !store.samePlace(node)))
              .filter(node -> store.graph().reaches(store.node(), node))
              .collect(Collectors.toSet());
      if (!later.isEmpty() && (decision != Kind.EXCLUSION || Decisions.raisesFlag(store))) {
        store
            .paths()
            .find(store.node(), later::contains, store.failures()::contains)
            .ifPresent(path -> segments.add(PathSegment.of(store, path)));
      }
    }
    return segments;
  }

  /**
   * Code that makes the weak side's own store is that side again, unless the two are alike. So is
   * code that computes a plain variable which it is supposed to learn from the other side.
   */
  private boolean isAnotherThreads(PathSegment other, Site store, Site load) {
    Site write = other.from();
    boolean alike = write.node().span().equals(store.node().span());
    boolean repeatsStore =
        write.method().accessesTo(store.variable()).stream()
            .anyMatch(
                node ->
                    write.at(node).visibleSpan().equals(store.visibleSpan())
                        && node.span().equals(store.node().span()));
    return !write.node().span().equals(load.node().span())
        && (alike || !repeatsStore)
        && !isOwn(load)
        && !isOwn(other.to());
  }

  private boolean isOwn(Site load) {
    return !isExplicit(load)
        && load.siblings().stream()
            .anyMatch(
                node -> node.access().writes() && !(node.access().stored() instanceof Constant));
  }

  /** Whether seeing the other side's store could make the weak side wake a thread, or not wait. */
  private static boolean sways(Site write, Site load, Decision decision) {
    if (!(write.node().event() instanceof Access access)) {
      return true;
    }
    if (access.isCas() && access.stored().equals(access.expected())) {
      return false;
    }
    boolean wakes = decision.kind() == Kind.WAKE || decision.kind() == Kind.RESUME;
    return decision
        .way()
        .flatMap(way -> Fact.at(way).given(load.node().result(), access.stored()))
        .map(taken -> taken == wakes)
        .orElse(!wakes || !access.stored().equals(Value.NULL));
  }

  /** Whether the other side, too, relies on being seen if it misses the weak side's store. */
  private boolean answers(PathSegment other, Site load, Decision decision) {
    return switch (decision.kind()) {
      case WAKE -> needsWakeUp(other, load, decision);
      case TASK -> !Collections.disjoint(decisions.tasks(load), decisions.tasks(other.to()));
      default -> true;
    };
  }

  /** Whether the other side waits, or leaves to the weak side the start of a task. */
  private boolean needsWakeUp(PathSegment other, Site load, Decision decision) {
    Optional<Decision> answer = decisions.action(other.to());
    if (answer.filter(action -> action.kind() == Kind.WAIT).isPresent()) {
      return true;
    }
    Optional<Node> way = decision.way();
    boolean leavesStart =
        answer.filter(action -> action.startsSameAs(decision)).isPresent()
            || (!setsBits(other.from()) && way.isPresent() && isRunningFlag(load, way.get()));
    return leavesStart && !(way.isPresent() && Decisions.isLeftToOthers(load, way.get(), decision));
  }

  /** Whether a variable says that a task runs: the waker raises it, or it is a mere flag. */
  private boolean isRunningFlag(Site load, Node way) {
    return load.node().event() instanceof Access access
        && access.type().isPrimitive()
        && (decisions.isFlag(load)
            || load.siblings().stream()
                .anyMatch(
                    node ->
                        load.samePlace(node)
                            && node.access().writes()
                            && load.graph().dominates(way, node)));
  }

  private static boolean setsBits(Site write) {
    return write.node().event() instanceof Access access
        && ((access.via() != null && access.via().method().startsWith("getAndBitwiseOr"))
            || (access.stored() instanceof Operation value && value.operator() == Operator.OR));
  }

  /** In mutual exclusion each side owns its flag, and only loads the other's. */
  private boolean isAnswer(Site load, Kind decision) {
    return decision == Kind.WAIT
        ? decisions.action(load).filter(action -> action.kind() == Kind.WAKE).isPresent()
        : !load.graph().waysOn(load.node()).isEmpty()
            && !load.isPrivate()
            && (decision != Kind.EXCLUSION || load.access().isLoad());
  }

  /** A plain null only drops a reference. */
  private static boolean maySignal(Site store) {
    return store.access().writes()
        && !(store.access().isPlain() && store.access().stored().equals(Value.NULL));
  }

  private static boolean loads(Node node) {
    return node.event() instanceof Access access
        ? access.isLoad() && !access.isFinal()
        : node.event() instanceof Call call && call.role() == Role.RECEIVE;
  }

  private static boolean isExplicit(Site site) {
    return !(site.node().event() instanceof Access) || site.isAtomic();
  }
}
