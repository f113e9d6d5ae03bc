package dev.fencelint.threads;

import dev.fencelint.facts.Site;
import dev.fencelint.flow.Graph;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.link.FieldValues;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells where a writer and a reader each do something that may be a hand-over of their own making.
 */
final class Nudges {
  private Nudges() {}

  /** Whether something after the write and something before the read may order the two. */
  static boolean mayOrder(Site write, Site read) {
    if (read.graph().isInLoop(read.node())
        && (after(write).anyMatch(node -> node.role().wakes() && node.role() != Role.START)
            || meetInObject(write, read))) {
      return true;
    }
    return after(write).anyMatch(node -> isSignal(write.at(node)))
        && read.graph()
            .before(read.node())
            .anyMatch(
                node ->
                    mayWait(node)
                        || read.method().takesLock(node)
                        || (node.reads() && read.at(node).isAtomic()));
  }

  static boolean mayWait(Node node) {
    return node.role().receives()
        || node.role().blocks()
        || isUnseenCall(node)
        || (node.reads() && node.access().mode().read().acquires());
  }

  /**
   * Whether the writer goes on to use an object that the reader's loop uses too, as when it closes
   * the socket or fills the queue at which that loop waits.
   */
  private static boolean meetInObject(Site write, Site read) {
    Graph graph = read.graph();
    Set<FieldRef> used =
        after(write)
            .filter(Nudges::mayWake)
            .flatMap(Nudges::objectUsedBy)
            .collect(Collectors.toSet());
    return graph
        .loopsAround(read.node())
        .flatMap(head -> graph.loop(head).stream())
        .flatMap(Nudges::objectUsedBy)
        .anyMatch(used::contains);
  }

  /** An ordinary call that is given something, as a logger's is, wakes nobody. */
  private static boolean mayWake(Node node) {
    return !(node.event() instanceof Call call && call.role() == Role.NONE)
        || call.arguments().isEmpty();
  }

  /** A static object is used for no one thread's sake. */
  private static Stream<FieldRef> objectUsedBy(Node node) {
    FieldRef held =
        node.event() instanceof Call call
                && (call.role() == Role.NONE || !call.role().isOrdinary())
                && !call.role().isPure()
            ? FieldValues.fieldOf(call.receiver())
            : node.event() instanceof Monitor monitor ? FieldValues.fieldOf(monitor.lock()) : null;
    return Stream.ofNullable(held).filter(field -> !field.is(Trait.STATIC));
  }

  private static Stream<Node> after(Site site) {
    return site.graph().after(site.node(), any -> true);
  }

  private static boolean isSignal(Site site) {
    Node node = site.node();
    return node.role().sends()
        || node.role().wakes()
        || node.role() == Role.UNLOCK
        || node.event() instanceof Monitor
        || isUnseenCall(node)
        || (node.writes() && site.isAtomic());
  }

  private static boolean isUnseenCall(Node node) {
    return node.event() instanceof Call call
        && call.role() == Role.NONE
        && !call.method().owner().isPlatform()
        && !call.method().isInitializer();
  }
}
