package dev.fencelint.protocols;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Folding;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.protocols.Decision.Kind;
import dev.fencelint.threads.Guards;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells what depends on a load that follows a store. */
final class Decisions {
  private final AccessIndex index;
  private final Guards guards;
  private final Map<Site, Optional<Decision>> actions = new HashMap<>();

  Decisions(AccessIndex index, Guards guards) {
    this.index = index;
    this.guards = guards;
  }

  /** The wake-up or untimed wait that depends on a load. */
  Optional<Decision> action(Site load) {
    return actions.computeIfAbsent(load, Decisions::findAction);
  }

  /** What a load decides where no thread is woken or waits. */
  Optional<Decision> withoutAction(Site store, Site load) {
    if (!store.isAtomic() || store.access().isUpdate()) {
      return Optional.empty();
    }
    Optional<Node> resuming =
        load.graph().waysOn(load.node()).stream()
            .filter(way -> retakes(store, load, way) || requeues(load, way))
            .findFirst();
    if (resuming.isPresent() || !(load.node().event() instanceof Access)) {
      return resuming.map(way -> new Decision(Kind.RESUME, resuming, Optional.empty()));
    }
    Kind kind;
    if (raisesFlag(store) && isFlag(load)) {
      kind = Kind.EXCLUSION;
    } else if (announces(store, load)) {
      kind = Kind.PROTECTION;
    } else if (takesBack(store, load)) {
      kind = Kind.CLEAN_UP;
    } else if (!tasks(load).isEmpty()) {
      kind = Kind.TASK;
    } else {
      return Optional.empty();
    }
    return Optional.of(new Decision(kind, Optional.empty(), Optional.empty()));
  }

  /** The methods that are called for their effect alone, because a load found its variable set. */
  Set<MethodRef> tasks(Site load) {
    Graph graph = load.graph();
    return (load.node().event() instanceof Access ? guards.setWays(load) : List.<Node>of())
        .stream()
            .flatMap(
                way ->
                    graph
                        .after(
                            way,
                            node ->
                                graph.dominates(way, node)
                                    && !(node.event() instanceof Branch
                                        && node.frame().equals(way.frame())))
                        .flatMap(node -> calledFrom(way.frame(), load.at(node)).stream()))
            .filter(method -> !method.isInitializer())
            .collect(Collectors.toSet());
  }

  /** Whether the variable of a load only ever holds constants. */
  boolean isFlag(Site load) {
    return index
        .writers(load.variable())
        .allMatch(store -> store.access().stored() instanceof Constant);
  }

  /**
   * Whether, between a way and the action, other files' code tests more state than one flag of its
   * own. The action is then that code's business, and the way only happens to lead there.
   */
  static boolean isLeftToOthers(Site load, Node way, Decision decision) {
    List<URI> own = List.of(way.span().file(), load.graph().entry().span().file());
    return decision.action().stream()
            .flatMap(load.graph()::guards)
            .takeWhile(guard -> guard.id() > way.id())
            .filter(guard -> !own.contains(guard.span().file()))
            .flatMap(guard -> Provenance.inputs(Fact.at(guard).test()).stream())
            .filter(input -> input instanceof Result read && read.node().event() instanceof Access)
            .distinct()
            .count()
        > 1;
  }

  static boolean raisesFlag(Site store) {
    return store.node().event() instanceof Access access
        && !access.isUpdate()
        && Folding.number(access.stored()) != null
        && !access.stored().equals(Value.ZERO);
  }

  private static Optional<Decision> findAction(Site load) {
    Graph graph = load.graph();
    boolean isTested = !graph.waysOn(load.node()).isEmpty();
    Predicate<Role> mayDepend =
        role -> isTested ? role.wakes() || role.blocks() : role == Role.UNPARK;
    for (Node node : load.method().calls(mayDepend).toList()) {
      Call call = (Call) node.event();
      boolean wakes = call.role().wakes();
      boolean names =
          call.role() == Role.UNPARK
              && call.arguments().stream()
                  .anyMatch(thread -> Provenance.origins(thread).contains(load.node().result()));
      Optional<Node> way =
          graph.waysOn(load.node()).stream()
              .filter(guard -> wakes ? graph.dominates(guard, node) : graph.decides(guard, node))
              .findFirst();
      boolean acts =
          wakes
              ? !Provenance.isCurrentThread(call.subject())
                  && (names
                      || way.filter(
                              guard ->
                                  leadsStraightTo(graph, guard, node)
                                      && (!isPlain(load) || isNextAct(graph, guard, node)))
                          .isPresent())
              : way.isPresent() && !isTimed(call);
      if (acts) {
        return Optional.of(new Decision(wakes ? Kind.WAKE : Kind.WAIT, way, Optional.of(node)));
      }
    }
    return Optional.empty();
  }

  /** A wake-up that comes after a subclass's own work is due to that work, and not to the load. */
  private static boolean leadsStraightTo(Graph graph, Node way, Node wake) {
    return graph
        .before(wake)
        .noneMatch(
            node ->
                node.id() > way.id()
                    && node.event() instanceof Call call
                    && call.role() == Role.NONE
                    && call.method().is(Trait.ABSTRACT)
                    && !call.method().result().equals(TypeRef.VOID)
                    && call.method()
                        .owner()
                        .packageName()
                        .equals(way.frame().method().owner().packageName()));
  }

  private static boolean isTimed(Call call) {
    return call.role() == Role.PARK
        ? call.arguments().size() == 2 && !call.arguments().get(1).equals(Value.ZERO)
        : !call.arguments().isEmpty();
  }

  /** Whether a way goes straight on to take back the flag that the store has given up. */
  private static boolean retakes(Site store, Site load, Node way) {
    Value freed = store.access().stored();
    return freed instanceof Constant
        && !store.sameVariable(load.node())
        && store.siblings().stream()
            .anyMatch(
                node ->
                    node.access().isCas()
                        && node.access().expected().equals(freed)
                        && store.samePlace(node)
                        && isFirstGuard(store.at(node), way));
  }

  /**
   * Whether a way marks what it has just loaded and queues it, as a collector's write barrier does.
   */
  private static boolean requeues(Site load, Node way) {
    return load.node().event() instanceof Access access
        && access.type().isPrimitive()
        && load.method().calls(Role::adds).anyMatch(node -> isFirstGuard(load.at(node), way))
        && load.siblings().stream()
            .anyMatch(
                node ->
                    raisesFlag(load.at(node))
                        && load.samePlace(node)
                        && isFirstGuard(load.at(node), way));
  }

  private static boolean isFirstGuard(Site site, Node way) {
    return site.graph().guards(site.node()).limit(1).anyMatch(way::equals);
  }

  private static boolean announces(Site store, Site load) {
    return store.access().stored() instanceof Result earlier
        && load.samePlace(earlier.node())
        && load.graph().waysOn(load.node()).stream()
            .anyMatch(
                way ->
                    Fact.at(way).comparedWith(load.node().result()).equals(Optional.of(earlier)));
  }

  /**
   * Whether the method clears what it has just stored if, and only if, it finds the variable set.
   */
  private boolean takesBack(Site store, Site load) {
    if (store.access().type().isPrimitive() || store.access().stored() instanceof Constant) {
      return false;
    }
    Graph graph = store.graph();
    List<Node> clears =
        store.siblings().stream()
            .filter(
                node ->
                    store.samePlace(node)
                        && node.access().writes()
                        && node.access().stored().equals(Value.NULL))
            .toList();
    return guards.setWays(load).stream()
        .anyMatch(
            way ->
                clears.stream().anyMatch(node -> graph.dominates(way, node))
                    && clears.stream().noneMatch(node -> graph.dominates(way.sibling(), node)));
  }

  /** The method that a frame calls to reach a call or a write, unless it is a mere accessor. */
  private static Optional<MethodRef> calledFrom(Frame frame, Site site) {
    Node node = site.node();
    if (node.frame().equals(frame)) {
      return node.event() instanceof Call call
              && call.role() == Role.NONE
              && !site.paths().isUsed(node)
          ? Optional.of(call.method())
          : Optional.empty();
    }
    boolean acts =
        node.event() instanceof Access access
            ? access.writes() && site.visibleFrame().equals(node.frame())
            : node.event() instanceof Call;
    return acts
            && frame.equals(node.frame().caller())
            && node.frame().method().result().equals(TypeRef.VOID)
        ? Optional.of(node.frame().method())
        : Optional.empty();
  }

  private static boolean isPlain(Site load) {
    return load.node().reads() && !load.isAtomic();
  }

  /** A plain field is a signal only where nothing but the wake-up depends on it. */
  private static boolean isNextAct(Graph graph, Node way, Node wake) {
    return graph
        .before(wake)
        .noneMatch(
            node ->
                node.id() > way.id()
                    && node.event() instanceof Call call
                    && call.role() == Role.NONE
                    && !call.method().isInitializer());
  }
}
