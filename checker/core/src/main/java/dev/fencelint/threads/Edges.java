package dev.fencelint.threads;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells whether something that one thread does after an access orders it before another thread's.
 */
final class Edges {
  /** What a thread does after an access, that another can synchronise with. */
  private record Releases(Set<Variable> variables, boolean sends, boolean starts) {}

  private final Roots roots;
  private final Map<Site, Releases> after = new HashMap<>();
  private final Map<List<Object>, Boolean> acquired = new HashMap<>();
  private final Map<Site, Boolean> received = new HashMap<>();

  Edges(Roots roots) {
    this.roots = roots;
  }

  /** Whether they are ordered, if the ordering of one variable is left out of account. */
  boolean order(Site first, Site second, Variable ignored) {
    Releases releases = releasesAfter(first);
    // Plain code beside a start, join or queue leans on it; an opaque access says that it does not.
    boolean arePlain = first.access().isPlain() && second.access().isPlain();
    if (arePlain && releases.starts() && !startsBefore(first, second)) {
      return true;
    } else if ((arePlain || releases.sends() || roots.of(first.method()).isPresent())
        && receivesBefore(second)
        && !signalsTooEarly(first, second)
        && (releases.sends() || !isStillWaiting(second))) {
      return true;
    } else if (releases.starts()
        && roots.of(second.method()).filter(root -> startsAfter(first, root)).isPresent()) {
      return true;
    }
    return !isOwnChannel(first, second)
        && releases.variables().stream()
            .anyMatch(
                variable ->
                    !variable.equals(ignored)
                        && !variable.equals(first.variable())
                        && !isOtherLock(first, variable, ignored)
                        && acquiresBefore(second, variable));
  }

  /** A spin lock that a writer takes only after its signal does not carry the signal's data. */
  private static boolean isOtherLock(Site write, Variable variable, Variable signal) {
    return !signal.equals(write.variable())
        && !write.isLocked()
        && write.method().accessesTo(variable).stream()
            .anyMatch(
                node ->
                    node.id() > write.node().id()
                        && !write.method().spinLocks().takenOn(write.at(node)).isEmpty());
  }

  /** Whether a release, or a library's hand-off, comes after an access. */
  boolean isReleasedLater(Site site) {
    Releases releases = releasesAfter(site);
    return releases.sends() || !releases.variables().isEmpty();
  }

  boolean sendsAfter(Site site) {
    return releasesAfter(site).sends();
  }

  /**
   * A variable that one side orders itself, and whose value is replaced, may be newer than the
   * later release that the reader has seen.
   */
  private static boolean isOwnChannel(Site store, Site load) {
    return store.variable().equals(load.variable())
        && store.access().isStore()
        && load.access().isLoad()
        && store.isAtomic()
        && !load.access().isPlain()
        && (store.access().mode().write() == Order.RELEASE
            || load.access().mode().read() == Order.ACQUIRE)
        && !(load.access().target() instanceof ElementOf)
        && store
            .graph()
            .dominators(store.node())
            .anyMatch(node -> store.samePlace(node) && node.reads())
        && Stream.of(load.access().target().holder())
            .map(holder -> holder instanceof FinalField held ? held.holder() : holder)
            .allMatch(Value.THIS::equals);
  }

  /** Whether all that the reader waits for has been signalled before the write. */
  private boolean signalsTooEarly(Site write, Site read) {
    Set<Variable> signalled =
        write
            .method()
            .calls(Role::sends)
            .filter(node -> write.graph().precedes(node, write.node()))
            .map(write.method()::variable)
            .collect(Collectors.toSet());
    return !signalled.isEmpty()
        && !sendsAfter(write)
        && read.method().callers().isEmpty()
        && read.method()
            .calls(Role::receives)
            .filter(node -> read.graph().reaches(node, read.node()))
            .allMatch(node -> signalled.contains(read.method().variable(node)));
  }

  /** Whether all that a reader has received is the answer that keeps its loop waiting. */
  private static boolean isStillWaiting(Site read) {
    Graph graph = read.graph();
    return read.method().callers().isEmpty()
        && read.method()
            .calls(Role::receives)
            .filter(call -> graph.reaches(call, read.node()))
            .allMatch(
                call ->
                    ((Call) call.event()).method().result().equals(TypeRef.BOOLEAN)
                        && graph.waysOn(call).stream()
                            .anyMatch(
                                way ->
                                    graph.dominates(way, read.node())
                                        && graph.reaches(way, call)
                                        && !graph.reaches(way.sibling(), call)));
  }

  private static boolean startsAfter(Site site, Root root) {
    return site.method()
            .calls(Role.START::equals)
            .anyMatch(
                start ->
                    start.span().equals(root.start()) && site.graph().precedes(site.node(), start))
        && site.method()
            .calls(Role.START::equals)
            .noneMatch(
                start ->
                    start.span().equals(root.start()) && site.graph().precedes(start, site.node()));
  }

  private boolean startsBefore(Site site, Site other) {
    return roots
        .of(other.method())
        .filter(
            root ->
                site.method()
                    .calls(Role.START::equals)
                    .anyMatch(
                        start ->
                            start.span().equals(root.start())
                                && site.graph().precedes(start, site.node())))
        .isPresent();
  }

  /**
   * A wait counts on any path, since a loop of joins or a caught interrupt only seems to skip it.
   */
  private boolean receivesBefore(Site site) {
    Boolean known = received.get(site);
    if (known == null) {
      Graph graph = site.graph();
      List<Node> receipts =
          site.method()
              .calls(Role::receives)
              .filter(node -> node.id() < site.node().id() && graph.reaches(node, site.node()))
              .toList();
      known =
          receipts.stream()
                  .anyMatch(
                      node ->
                          node.role() != Role.RECEIVE
                              || (site.node().event() instanceof Access
                                  && Provenance.origins(site.root()).contains(node.result())))
              || (!receipts.isEmpty() && !graph.isReachedWithout(site.node(), receipts::contains))
              || inAllCallers(site, this::receivesBefore);
      received.put(site, known);
    }
    return known;
  }

  /**
   * Whether every path acquires a variable. One that keeps the value in a field has later calls
   * rely on that.
   */
  boolean acquiresBefore(Site site, Variable variable) {
    List<Object> question = List.of(site, variable);
    Boolean known = acquired.get(question);
    if (known == null) {
      Graph graph = site.graph();
      List<Node> reads =
          site.method().accessesTo(variable).stream()
              .filter(
                  node ->
                      node.reads()
                          && node.id() < site.node().id()
                          && graph.reaches(node, site.node()))
              .toList();
      known =
          (!reads.isEmpty() && comeFirst(acquiringFor(reads, site), site))
              || inAllCallers(site, call -> acquiresBefore(call, variable));
      acquired.put(question, known);
    }
    return known;
  }

  /** A search of paths is costly, so it is only for a read that leads straight to a fence. */
  private static List<Node> acquiringFor(List<Node> reads, Site later) {
    Predicate<Node> fence = Ordering.fences(later.method(), Barrier.ACQUIRE_FOR_READ);
    BitSet unfenced = later.graph().leadingTo(later.node(), fence.negate());
    return reads.stream()
        .filter(
            read ->
                read.access().mode().read().acquires()
                    || !unfenced.get(read.id())
                    || (Ordering.acquires(later.at(read))
                        && Ordering.gap(later.at(read), later, Barrier.ACQUIRE_FOR_READ).isEmpty()))
        .toList();
  }

  private static boolean comeFirst(List<Node> reads, Site site) {
    Graph graph = site.graph();
    return !reads.isEmpty()
        && (!graph.isReachedWithout(site.node(), reads::contains)
            || reads.stream().anyMatch(node -> isCached(site.at(node)))
            || !site.paths().isReachedWithout(site.node(), reads));
  }

  private static boolean isCached(Site load) {
    return load.method().accesses().stream()
        .anyMatch(
            node ->
                node.access().isStore()
                    && node.access().target() instanceof FieldOf
                    && !load.sameVariable(node)
                    && Provenance.inputs(node.access().stored()).contains(load.node().result()));
  }

  private static boolean inAllCallers(Site site, Predicate<Site> test) {
    List<Site> calls = site.method().callers();
    return !calls.isEmpty() && calls.stream().allMatch(test);
  }

  private Releases releasesAfter(Site site) {
    Releases known = after.get(site);
    if (known == null) {
      Set<Variable> variables = new LinkedHashSet<>();
      boolean fenced = false;
      boolean sends = false;
      boolean starts = false;
      for (Node node : site.graph().after(site.node(), any -> true).toList()) {
        if (node.writes() && (fenced || node.access().mode().write().releases())) {
          variables.add(site.method().variable(node));
        }
        fenced |= Barrier.releaseOf(site.node().event()).isFence(node.event());
        sends |= node.role().sends();
        starts |=
            (node.role() == Role.START || node.role() == Role.WAKE)
                && site.graph().precedes(site.node(), node);
      }
      for (Site call : site.method().callers()) {
        Releases later = releasesAfter(call);
        variables.addAll(later.variables());
        sends |= later.sends();
        starts |= later.starts();
      }
      known = new Releases(variables, sends, starts);
      after.put(site, known);
    }
    return known;
  }
}
