package dev.fencelint.analysis;

import dev.fencelint.analysis.Publications.Cover;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds where code breaks a {@link Contract}, whether or not the other side is in view. */
public final class Contracts {
  private final View view;

  Contracts(View view) {
    this.view = view;
  }

  /** The contract by which whoever follows this read must acquire. */
  public Optional<Contract> ofRead(Site load) {
    if (Contract.PUBLISHED.isOn(load.variable())) {
      return Optional.of(Contract.PUBLISHED);
    }
    boolean unacquired =
        Contract.UNACQUIRED.isOn(load.variable())
            || (load.isAtomic() && unacquiredCall(load).isPresent());
    return unacquired ? Optional.of(Contract.UNACQUIRED) : Optional.empty();
  }

  /** A follow with no acquire, of a read that a contract says needs one. */
  public Optional<Follow> unacquired(Site load, Contract contract) {
    if (load.isPrivate() || view.races().isSafeWithoutAcquire(load)) {
      return Optional.empty();
    }
    Optional<Frame> callee =
        contract == Contract.UNACQUIRED ? unacquiredCall(load) : Optional.empty();
    return view.follows()
        .firstUnacquired(
            load,
            follow ->
                readsThrough(follow)
                    && callee
                        .filter(frame -> frame.encloses(follow.trail().node().frame()))
                        .isEmpty());
  }

  /** From earlier writes, the callers' among them, to a relaxed store of a published variable. */
  public Optional<Leg> unreleased(Site store) {
    Access access = store.access();
    boolean publishes =
        Graph.origins(access.stored()).stream()
            .anyMatch(
                value -> !value.equals(Value.NULL) && !value.equals(access.target().holder()));
    if (!Contract.PUBLISHED.isOn(store.variable())
        || !publishes
        || view.races().isSafeWithoutRelease(store)) {
      return Optional.empty();
    }
    Publications publications = view.publications();
    if (publications.ofValue(store, Cover.ALL_PATHS).isPresent()) {
      return Optional.empty();
    }
    Stream<Node> writes =
        store
            .graph()
            .before(store.node())
            .filter(
                node ->
                    node.event() instanceof Access write
                        && write.writes()
                        && write.isPlain()
                        && !write.isFinal()
                        && !store.sameVariable(node)
                        && !Contract.PUBLISHED.isOn(store.at(node).variable()))
            .sorted(Comparator.comparing(node -> -node.id()));
    return Stream.concat(writes, Stream.of(store.graph().entry()))
        .flatMap(node -> Leg.between(store.at(node), store, Publications::isStoreFence).stream())
        .findFirst();
  }

  /** The object or address that a relaxed store of a published variable publishes. */
  public Optional<Publication> unreleasedValue(Site store) {
    return Contract.PUBLISHED.isOn(store.variable()) && !view.races().isSafeWithoutRelease(store)
        ? view.publications().ofValue(store, Cover.UNFENCED)
        : Optional.empty();
  }

  /** Whether a method has declared an effect that its body does not have. */
  public boolean lacks(MethodFacts method, Contract effect) {
    if (!effect.binds(method.method(), view.program())) {
      return false;
    }
    Graph graph = method.graph();
    Predicate<Node> orders = node -> mayOrder(new Site(method, node), effect);
    // Other methods may return early, having nothing to hand over.
    return (Contract.isFenceLike(method.method()) || graph.nodes().stream().noneMatch(orders))
        && method.paths().find(graph.entry(), Node::isExit, orders).isPresent();
  }

  /** A call that is out of view is given the benefit of the doubt. */
  private static boolean mayOrder(Site site, Contract effect) {
    Node node = site.node();
    boolean acquires = effect == Contract.ACQUIRES;
    if (node.event() instanceof Access access) {
      return acquires ? access.mode().read().acquires() : access.mode().write().releases();
    } else if (node.event() instanceof Call call) {
      return call.role() == Role.NONE
          ? !call.method().isInitializer() && !Contract.UNACQUIRED.isOn(call.method())
          : call.role() != Role.PURE && call.role() != Role.PAUSE;
    } else if (acquires) {
      return node.event() instanceof Monitor || Follows.isLoadFence(node);
    }
    // A fence behind the method's last store does nothing for that store.
    return node.event() instanceof Monitor
        || (Publications.isStoreFence(node)
            && site.method().relaxedWrites().stream()
                .noneMatch(store -> store.isAtomic() && isLastBefore(store, site)));
  }

  private static boolean isLastBefore(Site store, Site fence) {
    return store.graph().precedes(store.node(), fence.node())
        && !Contract.isFenceLike(fence.method().method())
        && fence
            .graph()
            .after(fence.node(), node -> true)
            .noneMatch(node -> node.event() instanceof Access access && access.writes());
  }

  private static boolean readsThrough(Follow follow) {
    return follow.kind() != Follow.Kind.GUARD
        && !(follow.kind() == Follow.Kind.RETURN && follow.load().access().type().isPrimitive());
  }

  /** The outermost inlined call around a load that declares its result unacquired. */
  private static Optional<Frame> unacquiredCall(Site load) {
    Frame found = null;
    for (Frame frame = load.node().frame();
        frame != null && frame.depth() > 0;
        frame = frame.caller()) {
      found = Contract.UNACQUIRED.isOn(frame.method()) ? frame : found;
    }
    return Optional.ofNullable(found);
  }
}
