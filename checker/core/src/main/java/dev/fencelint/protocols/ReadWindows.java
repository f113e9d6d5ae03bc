package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.facts.Variable;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.threads.Confinement;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the reads that a method makes between two loads which it compares. */
final class ReadWindows {
  /** The reads of data between a first load and the one that validates them. */
  record Window(Site first, List<Site> data, Site check) {}

  private final Confinement confinement;
  private final Map<Site, Optional<Window>> windows = new HashMap<>();
  private final Map<MethodFacts, List<Window>> windowsIn = new HashMap<>();

  ReadWindows(Confinement confinement) {
    this.confinement = confinement;
  }

  Stream<Window> in(MethodFacts method) {
    return windowsIn.computeIfAbsent(method, any -> closedBy(method.sites())).stream();
  }

  List<Window> closedBy(Stream<Site> checks) {
    return checks.flatMap(check -> closedBy(check).stream()).toList();
  }

  Optional<Window> closedBy(Site check) {
    Optional<Window> known = windows.get(check);
    if (known == null) {
      known =
          check.access().isLoad()
                  && check.isAtomic()
                  && !check.graph().waysOn(check.node()).isEmpty()
              ? firstLoad(check)
                  .filter(
                      first ->
                          !check.isLocked()
                              && !preparesCas(check)
                              && !confinement.isConfined(check))
                  .map(first -> new Window(first, data(first, check), check))
              : Optional.empty();
      windows.put(check, known);
    }
    return known;
  }

  /** The earlier load that this one is compared with, or that opens the reads a fence closes. */
  private static Optional<Site> firstLoad(Site check) {
    Graph graph = check.graph();
    List<Node> ways = graph.waysOn(check.node());
    Optional<Node> compared =
        ways.stream()
            .map(way -> Fact.at(way).test())
            .filter(
                test ->
                    test instanceof Operation operation && operation.operator() == Operator.EQUAL)
            .flatMap(test -> Provenance.inputs(test).stream())
            .flatMap(
                input -> input instanceof Result result ? Stream.of(result.node()) : Stream.empty())
            .filter(
                node ->
                    node.event() instanceof Access access
                        && access.isLoad()
                        && check.at(node).isAtomic()
                        && graph.precedes(node, check.node())
                        && (check.samePlace(node) || isTwinCounter(check, node)))
            .min(Comparator.comparing(node -> !check.samePlace(node)));
    boolean fenced =
        graph
            .dominators(check.node())
            .filter(
                node ->
                    node.event() instanceof Fence
                        || (node.event() instanceof Access access && !access.isFinal()))
            .limit(1)
            .anyMatch(node -> Barrier.ACQUIRE_FOR_READ.isFence(node.event()));
    return compared
        .or(
            () ->
                graph
                    .dominators(check.node())
                    .filter(
                        node ->
                            fenced
                                && node.event() instanceof Access access
                                && access.isLoad()
                                && access.mode().read().acquires())
                    .findFirst())
        .map(check::at);
  }

  /** The relaxed reads between two loads; what the reader writes there itself needs no check. */
  private static List<Site> data(Site first, Site check) {
    Graph graph = check.graph();
    BitSet leading = graph.leadingTo(check.node(), node -> !node.equals(first.node()));
    List<Site> between =
        graph
            .between(first.node(), check.node())
            .filter(node -> leading.get(node.id()))
            .map(check::at)
            .toList();
    Set<Variable> written =
        between.stream()
            .filter(site -> site.node().event() instanceof Access access && access.writes())
            .map(Site::variable)
            .collect(Collectors.toSet());
    boolean competes =
        between.stream()
            .anyMatch(site -> site.node().event() instanceof Access access && access.isUpdate());
    return competes || written.contains(check.variable())
        ? List.of()
        : between.stream()
            .filter(
                read ->
                    isData(read, first, check)
                        && !written.contains(read.variable())
                        && !read.isLocked())
            .toList();
  }

  private static boolean isData(Site read, Site first, Site check) {
    Node node = read.node();
    return node.event() instanceof Access access
        ? access.isLoad()
            && !access.isFinal()
            && access.mode().read().isRelaxed()
            && !check.samePlace(node)
            && !first.samePlace(node)
            && !holds(read, check)
        : node.event() instanceof Call call
            && call.role() == Role.NONE
            && Provenance.origins(call.receiver()).contains(first.node().result())
            && check.samePlace(first.node());
  }

  /** An object's version says nothing of the table in which the object was found. */
  private static boolean holds(Site read, Site version) {
    return read.access().target() instanceof ElementOf
        && Provenance.origins(version.access().target().holder()).stream()
            .anyMatch(origin -> origin instanceof Result found && read.sameVariable(found.node()));
  }

  /** Whether a load only prepares a releasing CAS, which then does the validating. */
  private static boolean preparesCas(Site check) {
    return check.siblings().stream()
        .anyMatch(
            node ->
                node.access().isCas()
                    && node.access().mode().write().releases()
                    && check.graph().precedes(check.node(), node)
                    && Provenance.origins(node.access().expected())
                        .contains(check.node().result()));
  }

  /** Whether a number is compared, as it is, with one from another place. */
  private static boolean isTwinCounter(Site check, Node first) {
    return isCounter(check)
        && check.graph().waysOn(check.node()).stream()
            .flatMap(way -> Fact.at(way).comparedWith(check.node().result()).stream())
            .anyMatch(other -> Provenance.origins(other).equals(Set.of(first.result())));
  }

  static boolean isCounter(Site check) {
    return check.access().type().isPrimitive();
  }
}
