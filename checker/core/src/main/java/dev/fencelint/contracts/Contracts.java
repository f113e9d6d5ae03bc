package dev.fencelint.contracts;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.PathSegment;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Value;
import dev.fencelint.link.Contract;
import dev.fencelint.protocols.Follow;
import dev.fencelint.protocols.Follows;
import dev.fencelint.protocols.Publication;
import dev.fencelint.protocols.Publications;
import dev.fencelint.protocols.Publications.Cover;
import dev.fencelint.threads.Threads;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds where code breaks a {@link Contract}, whether or not the other side is in view. */
public final class Contracts {
  private final AccessIndex index;
  private final Threads threads;
  private final Publications publications;
  private final Follows follows;

  public Contracts(AccessIndex index, Threads threads, Publications publications, Follows follows) {
    this.index = index;
    this.threads = threads;
    this.publications = publications;
    this.follows = follows;
  }

  /** The contract by which whoever follows this read must acquire. */
  public Optional<Contract> ofRead(Site load) {
    if (load.variable().isDeclared(Contract.PUBLISHED)) {
      return Optional.of(Contract.PUBLISHED);
    }
    boolean unacquired =
        load.variable().isDeclared(Contract.UNACQUIRED)
            || (load.isAtomic() && unacquiredCall(load).isPresent());
    return unacquired ? Optional.of(Contract.UNACQUIRED) : Optional.empty();
  }

  /** A follow with no acquire, of a read that a contract says needs one. */
  public Optional<Follow> unacquired(Site load, Contract contract) {
    if (load.isPrivate() || threads.isSafeWithoutAcquire(load)) {
      return Optional.empty();
    }
    Optional<Frame> callee =
        contract == Contract.UNACQUIRED ? unacquiredCall(load) : Optional.empty();
    return follows.firstUnacquired(
        load,
        follow ->
            readsThrough(follow)
                && callee.filter(frame -> frame.encloses(follow.path().node().frame())).isEmpty());
  }

  /** From earlier writes, the callers' among them, to a relaxed store of a published variable. */
  public Optional<PathSegment> unreleased(Site store) {
    Access access = store.access();
    boolean publishes =
        Provenance.origins(access.stored()).stream()
            .anyMatch(
                value -> !value.equals(Value.NULL) && !value.equals(access.target().holder()));
    if (!store.variable().isDeclared(Contract.PUBLISHED)
        || !publishes
        || threads.isSafeWithoutRelease(store)) {
      return Optional.empty();
    }
    boolean isObject = publications.ofValue(store, Cover.ALL_PATHS).isPresent();
    if (isObject && Ordering.releases(store)) {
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
                        && !store.at(node).variable().isDeclared(Contract.PUBLISHED))
            .sorted(Comparator.comparing(node -> -node.id()));
    return Stream.concat(writes, Stream.of(store.graph().entry()))
        .flatMap(node -> Ordering.gap(store.at(node), store, Barrier.RELEASE_OF_WRITE).stream())
        .findFirst();
  }

  /** The object or address that a relaxed store of a published variable publishes. */
  public Optional<Publication> unreleasedValue(Site store) {
    return store.variable().isDeclared(Contract.PUBLISHED) && !threads.isSafeWithoutRelease(store)
        ? publications.ofValue(store, Cover.UNFENCED)
        : Optional.empty();
  }

  /** Whether a method has declared an effect that its body does not have. */
  public boolean lacks(MethodFacts method, Contract effect) {
    if (!effect.binds(method.method(), index.linker().program())) {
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
      return call.role().isOrdinary()
          ? !call.method().isInitializer() && !Contract.UNACQUIRED.isOn(call.method())
          : !call.role().isPure() && call.role() != Role.PAUSE;
    } else if (acquires) {
      return node.event() instanceof Monitor || Barrier.ACQUIRE_FOR_READ.isFence(node.event());
    }
    // A fence behind the method's last store does nothing for that store.
    return node.event() instanceof Monitor
        || (Barrier.RELEASE_OF_WRITE.isFence(node.event())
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
