package dev.fencelint.analysis;

import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.FenceKind;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds pairs of threads that each write one variable and then read the other's. */
public final class Handshakes {
  /** What a thread decides by the value that it reads. */
  public enum Decision {
    WAKE,
    WAIT,
    CLEAN_UP,
    EXCLUSION,
    /**
     * Both sides make the same call if they see each other, so that the second to come makes it.
     */
    TASK,
    /** One side announces a value that it has read, and checks that it is still current. */
    PROTECTION
  }

  /**
   * A handshake that can fail.
   *
   * @param weak from a store to a load that may overtake it
   */
  public record Handshake(Leg weak, Decision decision, Leg other) {}

  /** What the other side of a handshake must write, and then read. */
  private record Mirror(Variable written, Variable read, Decision decision) {}

  private final View view;
  private final Map<Mirror, List<Leg>> mirrors = new HashMap<>();

  Handshakes(View view) {
    this.view = view;
  }

  /** The handshakes in which this method's side lacks full ordering, one for each load. */
  public Stream<Handshake> in(MethodFacts method) {
    List<Site> stores =
        method.graph().nodes().stream()
            .map(node -> new Site(method, node))
            .filter(site -> site.node().event() instanceof Access && writes(site))
            .sorted(
                Comparator.comparing((Site store) -> !store.isAtomic())
                    .thenComparing(store -> -store.node().id()))
            .toList();
    if (stores.isEmpty()) {
      return Stream.empty();
    }
    return method.graph().nodes().stream()
        .map(node -> new Site(method, node))
        .filter(Handshakes::loads)
        .flatMap(load -> withLoad(load, stores).stream());
  }

  private Optional<Handshake> withLoad(Site load, List<Site> stores) {
    Optional<Decision> byAction = action(load);
    if (byAction.isEmpty() && (load.graph().waysOn(load.node()).isEmpty() || !isExplicit(load))) {
      return Optional.empty();
    }
    Order read = readOrder(load);
    BitSet unseparated =
        load.graph().leadingTo(load.node(), node -> !separates(load.at(node), read));
    unseparated.set(load.node().id());
    for (Site store : stores) {
      boolean candidate =
          (isExplicit(store) || isExplicit(load))
              && store.node().successors().stream().anyMatch(next -> unseparated.get(next.id()))
              && !staysInOrder(store, read)
              && !(load.node().event() instanceof Access && store.samePlace(load.node()))
              && !store.isPrivate();
      Optional<Decision> decision =
          candidate ? byAction.or(() -> withoutAction(store, load)) : Optional.empty();
      Optional<Handshake> found =
          decision.flatMap(
              made ->
                  otherSide(store, load, made)
                      .flatMap(
                          other ->
                              unordered(store, load)
                                  .map(weak -> new Handshake(weak, made, other))));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** The wake-up or untimed wait that depends on a load. */
  private static Optional<Decision> action(Site load) {
    Graph graph = load.graph();
    for (Node node : load.method().calls(Role::involvesThreads).toList()) {
      Call call = (Call) node.event();
      boolean wakes = call.role() == Role.WAKE || call.role() == Role.UNPARK;
      if (!wakes && isTimed(call)) {
        continue;
      }
      boolean names =
          call.role() == Role.UNPARK
              && call.arguments().stream()
                  .anyMatch(thread -> Graph.origins(thread).contains(load.node().result()));
      if (names || graph.waysOn(load.node()).stream().anyMatch(way -> graph.dominates(way, node))) {
        return Optional.of(wakes ? Decision.WAKE : Decision.WAIT);
      }
    }
    return Optional.empty();
  }

  private static boolean isTimed(Call call) {
    return call.role() == Role.PARK
        ? call.arguments().size() == 2 && !call.arguments().get(1).equals(Value.ZERO)
        : !call.arguments().isEmpty();
  }

  private Optional<Decision> withoutAction(Site store, Site load) {
    if (!store.isAtomic()
        || !(load.node().event() instanceof Access)
        || store.access().isUpdate()) {
      return Optional.empty();
    } else if (raisesFlag(store) && isFlag(load)) {
      return Optional.of(Decision.EXCLUSION);
    } else if (announces(store, load)) {
      return Optional.of(Decision.PROTECTION);
    }
    boolean takesBack =
        !store.access().type().isPrimitive()
            && !(store.access().stored() instanceof Constant)
            && view.guards().setWays(load).stream()
                .anyMatch(
                    way ->
                        takeBacks(store).anyMatch(node -> store.graph().dominates(way, node))
                            && takeBacks(store)
                                .noneMatch(node -> store.graph().dominates(way.sibling(), node)));
    if (takesBack) {
      return Optional.of(Decision.CLEAN_UP);
    }
    return tasks(load).isEmpty() ? Optional.empty() : Optional.of(Decision.TASK);
  }

  private static boolean announces(Site store, Site load) {
    return store.access().stored() instanceof Result earlier
        && load.samePlace(earlier.node())
        && load.graph().waysOn(load.node()).stream()
            .anyMatch(
                way ->
                    Fact.at(way).comparedWith(load.node().result()).equals(Optional.of(earlier)));
  }

  /** The methods that are called for their effect alone, because a load found its variable set. */
  private Set<MethodRef> tasks(Site load) {
    Set<MethodRef> tasks = new HashSet<>();
    for (Node way :
        load.node().event() instanceof Access ? view.guards().setWays(load) : List.<Node>of()) {
      load.graph()
          .after(
              way,
              node ->
                  load.graph().dominates(way, node)
                      && !(node.event() instanceof Branch && node.frame().equals(way.frame())))
          .forEach(
              node -> {
                if (node.frame().equals(way.frame())
                    && node.event() instanceof Call call
                    && call.role() == Role.NONE) {
                  tasks.add(call.method());
                } else if (way.frame().equals(node.frame().caller())
                    && !(node.event() instanceof Return)
                    && load.at(node).visibleFrame().equals(node.frame())
                    && node.event() instanceof Access access
                    && access.writes()) {
                  tasks.add(node.frame().method());
                }
              });
    }
    tasks.removeIf(method -> method.isConstructor() || !method.result().equals(TypeRef.VOID));
    return tasks;
  }

  private static boolean raisesFlag(Site store) {
    return store.node().event() instanceof Access access
        && !access.isUpdate()
        && Folding.number(access.stored()) != null
        && !access.stored().equals(Value.ZERO);
  }

  private boolean isFlag(Site load) {
    return view.writers(load.variable())
        .allMatch(store -> store.access().stored() instanceof Constant);
  }

  /** A path on which the load may be satisfied before the store is visible. */
  private static Optional<Leg> unordered(Site store, Site load) {
    List<Node> failures = store.failures();
    return Leg.between(
        store,
        load,
        node ->
            separates(store.at(node), readOrder(load))
                || store.isMovedBy(node)
                || failures.contains(node));
  }

  private static Order readOrder(Site load) {
    return load.node().event() instanceof Access access ? access.mode().read() : Order.VOLATILE;
  }

  /** Whether the modes alone keep a store before a later read, or a CAS has announced the store. */
  private static boolean staysInOrder(Site store, Order read) {
    boolean inOrder =
        store.access().mode().write() == Order.VOLATILE
            && (read == Order.VOLATILE || (read.acquires() && store.access().isUpdate()));
    return inOrder
        || (read.acquires()
            && store
                .graph()
                .dominators(store.node())
                .anyMatch(
                    node ->
                        store.samePlace(node)
                            && node.access().isCas()
                            && node.access().mode().write() == Order.VOLATILE));
  }

  private static boolean separates(Site site, Order read) {
    Event event = site.node().event();
    if (event instanceof Access access) {
      return access.mode().write() == Order.VOLATILE
          && (access.isUpdate() ? read.acquires() : read == Order.VOLATILE);
    }
    return event.equals(new Fence(FenceKind.FULL))
        || site.method().locks().takesLock(site.node())
        || (event instanceof Call call
            && (call.role() == Role.SEND || call.role() == Role.WAKE || call.role() == Role.UNLOCK)
            && read.acquires());
  }

  /** Code that writes what the weak side reads, and then tests what the weak side wrote. */
  private Optional<Leg> otherSide(Site store, Site load, Decision decision) {
    return mirrors
        .computeIfAbsent(new Mirror(load.variable(), store.variable(), decision), this::legs)
        .stream()
        .filter(other -> !other.from().sharesLockWith(load) && !other.to().sharesLockWith(store))
        .filter(other -> changesDecision(other.from(), store, load))
        .filter(
            other ->
                decision != Decision.TASK || !Collections.disjoint(tasks(load), tasks(other.to())))
        .findFirst();
  }

  private List<Leg> legs(Mirror mirror) {
    Decision decision = mirror.decision();
    Map<MethodFacts, List<Site>> answers =
        view.readers(mirror.read())
            .filter(load -> isAnswer(load, decision))
            .collect(Collectors.groupingBy(Site::method));
    boolean oneVariable = mirror.written().equals(mirror.read());
    List<Leg> legs = new ArrayList<>();

    for (Site store : view.changes(mirror.written()).toList()) {
      Set<Node> later =
          answers.getOrDefault(store.method(), List.of()).stream()
              .map(Site::node)
              .filter(
                  node ->
                      !oneVariable || (decision == Decision.EXCLUSION && !store.samePlace(node)))
              .filter(node -> store.graph().reaches(store.node(), node))
              .collect(Collectors.toSet());
      if (!later.isEmpty() && (decision != Decision.EXCLUSION || raisesFlag(store))) {
        store
            .paths()
            .find(store.node(), later::contains, store.failures()::contains)
            .ifPresent(trail -> legs.add(Leg.of(store, trail)));
      }
    }
    return legs;
  }

  /** A store that the weak side's own method makes is its own, unless the two sides are alike. */
  private static boolean changesDecision(Site other, Site store, Site load) {
    return !other.node().span().equals(load.node().span())
        && (other.node().span().equals(store.node().span())
            || other.method().accessesTo(store.variable()).stream()
                .noneMatch(
                    node ->
                        node.span().equals(store.node().span())
                            && other.at(node).visibleSpan().equals(store.visibleSpan())));
  }

  private static boolean isAnswer(Site load, Decision decision) {
    return decision == Decision.WAIT
        ? action(load).equals(Optional.of(Decision.WAKE))
        : !load.graph().waysOn(load.node()).isEmpty() && !load.isPrivate();
  }

  private static boolean writes(Site site) {
    return site.access().writes() && !site.access().isFinal();
  }

  private static boolean loads(Site site) {
    Event event = site.node().event();
    return event instanceof Access access
        ? access.isLoad() && !access.isFinal()
        : event instanceof Call call && call.role() == Role.RECEIVE;
  }

  private static boolean isExplicit(Site site) {
    return !(site.node().event() instanceof Access) || site.isAtomic();
  }

  private static Stream<Node> takeBacks(Site store) {
    return store.siblings().stream()
        .filter(
            node ->
                store.samePlace(node)
                    && node.access().writes()
                    && node.access().stored().equals(Value.NULL));
  }
}
