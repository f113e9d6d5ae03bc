package dev.fencelint.repair;

import dev.fencelint.analysis.FileAnalysis;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Graph;
import dev.fencelint.ir.AccessMode;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Branch;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Event.Throw;
import dev.fencelint.ir.FieldRef;
import dev.fencelint.ir.Frame;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Span;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.protocols.Reloads.Reload;
import dev.fencelint.repair.Rewriter.Load;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The repair that loads a variable once, where the graph shows that one value will do. */
final class SingleLoads {
  /** The thread of the two loads, in a scenario of a reload. */
  private static final int READER = 1;

  private final FileAnalysis analysis;
  private final Reload reload;
  private final Site first;
  private final Site second;
  private final Graph graph;
  private final Frame frame;
  private final Disturbances between;

  private SingleLoads(FileAnalysis analysis, Reload reload) {
    this.analysis = analysis;
    this.reload = reload;
    first = reload.loads().from();
    second = reload.loads().to();
    graph = first.graph();
    frame = first.node().frame().around(second.node().frame());
    between = new Disturbances(analysis, reload, frame, expression(first));
  }

  static Stream<Repair> of(Reload reload, FileAnalysis analysis, Rewriter rewriter) {
    return new SingleLoads(analysis, reload).repair(rewriter);
  }

  private Stream<Repair> repair(Rewriter rewriter) {
    List<Node> disturbances = between.before(second);
    Node unset = reload.way().sibling();
    // Loading again on the way where the test passed would only move the second load.
    boolean onlyIfUnset = disturbances.stream().allMatch(node -> graph.precedes(unset, node));
    List<Site> later = reliantLoads();
    return isAlone(first)
            && onlyIfUnset
            && hasEveryBranch()
            && later.stream()
                .allMatch(load -> canShare(load) && between.before(load).equals(disturbances))
        ? with(later, disturbances.stream().map(node -> node.spanIn(frame)).toList(), rewriter)
        : Stream.empty();
  }

  /**
   * The second load, and all others that come after the test with no store or new test before them.
   * Any of them that stayed would keep the bug.
   */
  private List<Site> reliantLoads() {
    Stream<Node> others =
        graph
            .after(reload.way(), node -> frame.encloses(node.frame()) && !endsReliance(node))
            .filter(first::samePlace);
    return Stream.concat(Stream.of(second.node()), others)
        .distinct()
        .sorted(Comparator.comparing(Node::id))
        .map(first::at)
        .toList();
  }

  private boolean endsReliance(Node node) {
    return node.equals(first.node())
        || first.isMovedBy(node)
        || first.method().synchronizes(node)
        || (first.samePlace(node)
            && !node.equals(second.node())
            && (node.access().writes() || !graph.waysOn(node).isEmpty()));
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
                field(),
                first.access().type(),
                load(first),
                later.stream().map(this::load).toList(),
                disturbances,
                new Resets(analysis, rewriter).cannotUndo(reload))),
        pattern -> pattern.withOneLoad(READER, strongest));
  }

  /** A handle that is not bound passes for a field of its own name, but not of its own type. */
  private Optional<FieldRef> field() {
    return first.access().target() instanceof FieldOf of
        ? analysis
            .program()
            .field(of.field().owner(), of.field().name())
            .filter(declared -> declared.type().equals(of.field().type()))
        : Optional.empty();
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

  /** Whether the expression that shows a load does nothing but read, in every subclass too. */
  private boolean isAlone(Site load) {
    return load.visibleFrame().encloses(frame)
        && expression(load).stream()
            .allMatch(
                node ->
                    !between.isOverridable(node)
                        && !mayAssertElsewhere(node.frame())
                        && (node.equals(load.node()) || isIdle(node)));
  }

  /** The rewriter has the trees of one file only. */
  private boolean mayAssertElsewhere(Frame callee) {
    return !callee.file().equals(frame.file())
        && Accessors.mayAssert(analysis.program(), callee.method());
  }

  private List<Node> expression(Site load) {
    Span shown = load.node().spanIn(frame);
    return graph.nodes().stream()
        .filter(node -> frame.encloses(node.frame()) && Fences.covers(shown, node.spanIn(frame)))
        .toList();
  }

  /**
   * A callee's graph lacks the branches that its caller's arguments rule out; its text has them.
   */
  private boolean hasEveryBranch() {
    if (frame.depth() == 0 || frame.method().parameters().isEmpty()) {
      return true;
    }
    Map<Frame, List<Node>> frames =
        graph.nodes().stream()
            .filter(node -> frame.encloses(node.frame()))
            .collect(Collectors.groupingBy(Node::frame));
    return frames.entrySet().stream()
        .allMatch(
            inlined ->
                analysis
                    .program()
                    .body(inlined.getKey().method())
                    .filter(body -> branches(body.nodes()) == branches(inlined.getValue()))
                    .isPresent());
  }

  private static long branches(List<Node> nodes) {
    return nodes.stream().filter(node -> node.event() instanceof Branch).count();
  }

  private static boolean isIdle(Node node) {
    Event event = node.event();
    if (event instanceof Access access) {
      return access.isLoad() && access.isPlain();
    } else if (event instanceof Call call) {
      return Disturbances.isInert(call);
    }
    return !(event instanceof Fence || event instanceof Monitor || event instanceof Throw);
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

  private Load load(Site site) {
    return new Load(
        site.node().span(),
        site.node().spanIn(frame),
        yieldsValue(site),
        Modes.strength(site.access().mode().read()));
  }
}
