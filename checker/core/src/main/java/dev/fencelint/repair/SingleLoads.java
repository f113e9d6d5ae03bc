package dev.fencelint.repair;

import dev.fencelint.analysis.Graph;
import dev.fencelint.analysis.Reloads.Reload;
import dev.fencelint.analysis.Site;
import dev.fencelint.analysis.View;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Span;
import dev.fencelint.repair.Rewriter.Load;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The repair that loads a variable once, where the graph shows that one value will do. */
final class SingleLoads {
  /** The thread of the two loads, in a scenario of a reload. */
  private static final int READER = 1;

  private final View view;
  private final Reload reload;
  private final Site first;
  private final Site second;
  private final Graph graph;
  private final Frame frame;

  private SingleLoads(View view, Reload reload) {
    this.view = view;
    this.reload = reload;
    first = reload.loads().from();
    second = reload.loads().to();
    graph = first.graph();
    frame = first.node().frame().around(second.node().frame());
  }

  static Stream<Repair> of(Reload reload, View view, Rewriter rewriter) {
    return new SingleLoads(view, reload).repair(rewriter);
  }

  private Stream<Repair> repair(Rewriter rewriter) {
    List<Node> disturbances = disturbances(second);
    Node unset = reload.way().sibling();
    // Loading again on the way where the test passed would only move the second load.
    boolean onlyIfUnset =
        disturbances.isEmpty()
            || disturbances.stream().anyMatch(node -> graph.precedes(unset, node));
    if (!canShare(second) || !isAlone(first) || !onlyIfUnset) {
      return Stream.empty();
    }
    List<Site> all = new ArrayList<>(List.of(second));
    first.method().accesses().stream()
        .filter(node -> node.id() > second.node().id() && first.samePlace(node))
        .map(first::at)
        .filter(load -> canShare(load) && graph.waysOn(load.node()).isEmpty())
        .filter(load -> disturbances(load).equals(disturbances))
        .forEach(all::add);
    List<Span> spans = disturbances.stream().map(node -> node.spanIn(frame)).toList();
    return Stream.of(all, List.of(second))
        .distinct()
        .flatMap(later -> with(later, spans, rewriter));
  }

  private Stream<Repair> with(List<Site> later, List<Span> disturbances, Rewriter rewriter) {
    AccessMode strongest =
        Stream.concat(Stream.of(first), later.stream())
            .map(load -> load.access().mode())
            .max(Comparator.comparing(mode -> Modes.strength(mode.read())))
            .orElseThrow();
    String name = first.variable().name();
    return Repair.of(
        "load %s once into a local, then test and use that local"
            .formatted(first.variable().field().isPresent() ? "'" + name + "'" : "the variable"),
        rewriter.loadOnce(
            new Rewriter.Loads(
                name,
                first.access().type(),
                load(first),
                later.stream().map(this::load).toList(),
                disturbances)),
        pattern -> pattern.withOneLoad(READER, strongest));
  }

  /** Whether a load runs at most once after each run of the first, and gives just its value. */
  private boolean canShare(Site load) {
    Node node = load.node();
    return load.access().isLoad()
        && frame.encloses(node.frame())
        && graph.dominates(first.node(), node)
        && graph.after(node, other -> !other.equals(first.node())).noneMatch(node::equals)
        && isAlone(load)
        && yieldsValue(load);
  }

  /** Whether the expression that shows a load does nothing but read. */
  private boolean isAlone(Site load) {
    Span shown = load.node().spanIn(frame);
    return load.visibleFrame().encloses(frame)
        && graph.nodes().stream()
            .filter(node -> frame.encloses(node.frame()))
            .filter(node -> Fences.covers(shown, node.spanIn(frame)))
            .noneMatch(
                node ->
                    isOpaqueCall(node)
                        || (node.event() instanceof Access access && access.writes()));
  }

  private boolean yieldsValue(Site load) {
    Frame accessor = load.node().frame();
    while (accessor.caller() != null && accessor.depth() > frame.depth() + 1) {
      accessor = accessor.caller();
    }
    Frame called = accessor;
    List<Return> returns =
        graph.nodes().stream()
            .filter(node -> node.frame().equals(called) && node.event() instanceof Return)
            .map(node -> (Return) node.event())
            .toList();
    return called.equals(frame)
        || (returns.size() == 1 && returns.get(0).value().equals(load.node().result()));
  }

  /** What lies between the first load and a later one, and may be why the code loads again. */
  private List<Node> disturbances(Site load) {
    return graph
        .before(load.node())
        .filter(node -> graph.precedes(first.node(), node))
        .filter(
            node ->
                (first.sameVariable(node) && node.access().writes())
                    || node.event() instanceof Monitor
                    || (isOpaqueCall(node) && mayWrite(node)))
        .toList();
  }

  /**
   * Any call on the way where the variable is unset may be there to set it. Elsewhere, only one
   * that synchronises or runs this file's code counts.
   */
  private boolean mayWrite(Node node) {
    Call call = (Call) node.event();
    return call.role() != Role.NONE
        || graph.dominates(reload.way().sibling(), node)
        || view.program()
            .body(call.method())
            .filter(body -> body.declaration().file().equals(frame.file()))
            .isPresent();
  }

  private static boolean isOpaqueCall(Node node) {
    return node.event() instanceof Call call
        && call.role() != Role.PURE
        && call.role() != Role.IDENTITY
        && call.role() != Role.COPY;
  }

  private Load load(Site site) {
    return new Load(
        site.node().span(),
        site.node().spanIn(frame),
        yieldsValue(site),
        Modes.strength(site.access().mode().read()));
  }
}
