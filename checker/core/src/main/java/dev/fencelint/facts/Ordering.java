package dev.fencelint.facts;

import dev.fencelint.flow.Barrier;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Role;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The one answer to whether two steps of a thread stay in order. {@link Barrier} says what the
 * memory model guarantees; what is granted beyond that is named here as a leniency.
 */
public final class Ordering {
  private Ordering() {}

  /**
   * The nodes of a graph that provide a barrier by themselves: fences, and calls that always pass
   * one.
   */
  public static Predicate<Node> fences(MethodFacts method, Barrier barrier) {
    return node ->
        barrier.isFence(node.event())
            || (node.event() instanceof Call call
                && call.role() == Role.NONE
                && method.linker().summaries().fences(call, method.method(), barrier));
  }

  /**
   * A path from one step to a later one on which nothing provides the barrier; empty if they are
   * ordered.
   */
  public static Optional<PathSegment> gap(Site first, Site second, Barrier barrier) {
    return gap(first, second, barrier, node -> false);
  }

  /** As {@link #gap(Site, Site, Barrier)}, among the paths that avoid some nodes. */
  public static Optional<PathSegment> gap(
      Site first, Site second, Barrier barrier, Predicate<Node> avoided) {
    if (barrier.isInModes(modeOf(first), modeOf(second))) {
      return Optional.empty();
    } else if (barrier != Barrier.STORE_LOAD) {
      return PathSegment.between(first, second, fences(first.method(), barrier).or(avoided));
    }
    Order read = modeOf(second).read();
    return staysBefore(first, read)
        ? Optional.empty()
        : PathSegment.between(
            first, second, avoided.or(node -> drainsStores(first.at(node), read)));
  }

  /**
   * Whether a read acquires, by its own mode or by a fence that it leads to before any other read
   * of data.
   */
  public static boolean acquires(Site read) {
    if (read.access().mode().read().acquires()) {
      return true;
    }
    Predicate<Node> fence = fences(read.method(), Barrier.ACQUIRE_FOR_READ);
    return read.method().fences().stream().anyMatch(fence)
        && read.graph()
            .leadsTo(
                read.node(),
                node ->
                    !(node.event() instanceof Access access)
                        || access.isFinal()
                        || !access.isPlain(),
                fence);
  }

  /** Whether a write releases, by its own mode or by a fence on the way to it. */
  public static boolean releases(Site write) {
    return write.access().mode().write().releases()
        || write.method().fences().stream()
            .anyMatch(
                fence ->
                    Barrier.RELEASE_OF_WRITE.isFence(fence.event())
                        && write.graph().precedes(fence, write.node()));
  }

  /**
   * Whether a write stays before a later read of the given order, with nothing between them.
   *
   * <p>Leniency: a volatile update before an acquiring read. Every processor orders them.
   *
   * <p>Leniency: a volatile CAS of the same place has announced the write, and waiters honour that.
   */
  public static boolean staysBefore(Site write, Order read) {
    AccessMode mode = modeOf(write);
    return (mode.write() == Order.VOLATILE
            && (read == Order.VOLATILE || (read.acquires() && mode.read() != Order.NONE)))
        || (read.acquires()
            && write.node().writes()
            && write
                .graph()
                .dominators(write.node())
                .anyMatch(
                    node ->
                        write.samePlace(node)
                            && node.access().isCas()
                            && node.access().mode().write() == Order.VOLATILE));
  }

  /**
   * Whether a node keeps all earlier stores before a later read of the given order.
   *
   * <p>Leniency: a volatile write, a lock or a library's hand-off in between, which is a full fence
   * as JVMs compile it.
   */
  public static boolean drainsStores(Site between, Order read) {
    Node node = between.node();
    if (node.event() instanceof Access access) {
      return access.mode().write() == Order.VOLATILE
          && (access.isUpdate() ? read.acquires() : read == Order.VOLATILE);
    }
    boolean releases =
        node.role().sends()
            || node.role() == Role.UNLOCK
            || (node.event() instanceof Monitor monitor && !monitor.enters());
    return (releases && read.acquires())
        || between.method().takesLock(node)
        || fences(between.method(), Barrier.STORE_LOAD).test(node);
  }

  /**
   * The mode of an access, or of the one that a step stands for: plain, unless a library orders it.
   */
  public static AccessMode modeOf(Site site) {
    Role role = site.node().role();
    return site.node().event() instanceof Access access
        ? access.mode()
        : new AccessMode(
            AccessMode.Kind.RMW,
            role.receives() ? Order.VOLATILE : Order.PLAIN,
            role.sends() ? Order.VOLATILE : Order.PLAIN,
            false);
  }
}
