package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Graph;
import dev.fencelint.flow.Provenance;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Operator;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.ir.Value.Unknown;
import dev.fencelint.link.Mutability;
import dev.fencelint.threads.Guards;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the reads by which a thread waits, claims something, or learns that it is the last. */
public final class Passages {
  /** A count that no test of "none left" lets pass. */
  private static final Value MANY = Value.of(1000);

  private final AccessIndex index;
  private final Guards guards;
  private final Map<MethodFacts, Map<Node, List<Passage>>> waits = new HashMap<>();
  private final Map<Site, List<Passage>> passages = new HashMap<>();

  public Passages(AccessIndex index, Guards guards) {
    this.index = index;
    this.guards = guards;
  }

  public List<Passage> of(Site read) {
    List<Passage> known = passages.get(read);
    if (known == null) {
      known =
          read.isAtomic() || Ordering.acquires(read)
              ? Stream.of(waitsOn(read), claims(read), lastArrivals(read))
                  .flatMap(each -> each)
                  .toList()
              : List.of();
      passages.put(read, known);
    }
    return known;
  }

  Stream<Passage> waitsOn(Site read) {
    return waits
        .computeIfAbsent(read.method(), Passages::waitsIn)
        .getOrDefault(read.node(), List.of())
        .stream();
  }

  private static Map<Node, List<Passage>> waitsIn(MethodFacts method) {
    Map<Node, List<Passage>> found = new HashMap<>();
    for (Node head : method.graph().nodes()) {
      List<Node> loop = head.isLoopHead() ? method.graph().loop(head) : List.of();
      if (loop.stream().allMatch(node -> isIdle(new Site(method, node)))) {
        Set<Node> inside = new HashSet<>(loop);
        loop.stream()
            .filter(node -> node.event() instanceof Assume && !inside.contains(node.sibling()))
            .flatMap(stay -> waitsAt(new Site(method, stay.sibling()), head, inside))
            .forEach(
                wait ->
                    found.computeIfAbsent(wait.read().node(), any -> new ArrayList<>()).add(wait));
      }
    }
    return found;
  }

  private static Stream<Passage> waitsAt(Site exit, Node head, Set<Node> loop) {
    Fact fact = Fact.at(exit.node());
    List<Site> reads =
        readsBehind(fact.test())
            .map(exit::at)
            .filter(read -> !read.access().isCas() && !read.access().isFinal())
            .toList();
    List<Site> repeated = reads.stream().filter(read -> loop.contains(read.node())).toList();
    boolean moves =
        fact.test().mentions(leaf -> isStepped(leaf, head))
            || repeated.stream().anyMatch(read -> movesWith(read, head))
            || validates(repeated);
    return moves
        ? Stream.empty()
        : reads.stream()
            .filter(
                read ->
                    read.access().isLoad()
                        && repeated.stream()
                            .anyMatch(
                                again ->
                                    again.equals(read)
                                        || (again.samePlace(read.node())
                                            && !fact.test().mentions(read.node().result()))))
            .map(read -> new Passage(Passage.Kind.WAIT, read, exit.node(), inTermsOf(read, fact)));
  }

  /** The reads that a test is computed from, through merges and such calls as {@code Math.min}. */
  private static Stream<Node> readsBehind(Value test) {
    Set<Node> found = new LinkedHashSet<>();
    Deque<Value> pending = new ArrayDeque<>(List.of(test));
    while (!pending.isEmpty()) {
      for (Value input : Provenance.inputs(pending.remove())) {
        if (input instanceof Result result
            && found.add(result.node())
            && result.node().role() == Role.PURE) {
          pending.addAll(result.node().event().operands());
        }
      }
    }
    return found.stream().filter(Node::reads);
  }

  private static Fact inTermsOf(Site read, Fact fact) {
    Value loaded = read.node().result();
    Fact direct =
        Fact.of(
            fact.test()
                .map(
                    leaf ->
                        leaf instanceof Phi && Provenance.origins(leaf).contains(loaded)
                            ? loaded
                            : leaf));
    return new Fact(direct.test(), direct.holds() == fact.holds());
  }

  private static boolean isStepped(Value leaf, Node head) {
    return leaf instanceof Phi local
        && local.merge().equals(head)
        && Provenance.inputs(local.operands().get(local.operands().size() - 1)).contains(local);
  }

  /** Whether each round reads another place, as a traversal does. */
  private static boolean movesWith(Site read, Node head) {
    Target target = read.access().target();
    return Stream.of(read.root(), target.holder(), target.index())
        .flatMap(part -> Provenance.inputs(part).stream())
        .anyMatch(
            input ->
                input instanceof Phi local
                    && local.merge().equals(head)
                    && local.operands().stream()
                            .filter(operand -> !operand.equals(local))
                            .distinct()
                            .count()
                        > 1);
  }

  /** A loop that waits does no work, though it may raise and lower flags. */
  private static boolean isIdle(Site site) {
    Node node = site.node();
    if (node.event() instanceof Call call) {
      return call.role().isPure()
          || call.role().blocks()
          || call.role() == Role.PAUSE
          || call.role() == Role.RECEIVE
          || Mutability.asksValue(call);
    }
    return !node.writes()
        || site.isPrivate()
        || (site.isAtomic()
            && node.access().isStore()
            && (node.access().stored() instanceof Constant
                || Provenance.isCurrentThread(node.access().stored())));
  }

  private Stream<Passage> claims(Site read) {
    Graph graph = read.graph();
    Access access = read.access();
    Stream<Node> ways;
    if (access.isLoad()) {
      ways =
          read.method().accesses().stream()
              .filter(
                  cas ->
                      cas.access().isCas()
                          && !read.sameVariable(cas)
                          && cas.access().expected().equals(read.node().result()))
              .flatMap(cas -> graph.outcomes(cas, true).stream());
    } else if (access.isCas()) {
      ways =
          takesFreeValue(read) || takesIfAvailable(read)
              ? graph.outcomes(read.node(), true).stream()
              : Stream.empty();
    } else {
      ways =
          Guards.stepOf(read).isPresent()
                  || access.stored() instanceof Unknown
                  || guards.lowers(read)
              ? Stream.empty()
              : graph.waysOn(read.node()).stream()
                  .filter(way -> guards.meansUnset(read, way).orElse(false));
    }
    return ways.map(way -> new Passage(Passage.Kind.CLAIM, read, way, Fact.at(way)));
  }

  /** A CAS that puts an object in an empty variable publishes it, and claims nothing. */
  private boolean takesFreeValue(Site cas) {
    Value stored = cas.access().stored();
    return !cas.method().spinLocks().takenOn(cas).isEmpty()
        || (cas.access().expected().equals(guards.initialValue(cas))
            && (cas.access().type().isPrimitive() || Provenance.isCurrentThread(stored)));
  }

  /**
   * Whether a CAS on a number is tried only if a test of that number allows it, and waits or gives
   * up otherwise.
   */
  private boolean takesIfAvailable(Site cas) {
    Graph graph = cas.graph();
    Value expected = cas.access().expected();
    if (!cas.access().type().isPrimitive()
        || Provenance.origins(expected).stream()
            .noneMatch(origin -> origin instanceof Result load && cas.samePlace(load.node()))
        || Follows.expectsAcquiredValue(cas)) {
      return false;
    }
    // A count of references is raised only by those who have one, and so hands nothing over.
    return graph
        .guards(cas.node())
        .filter(way -> Fact.at(way).test().mentions(expected) && !graph.onlyThrows(way.sibling()))
        .anyMatch(
            way ->
                graph.reaches(way.sibling(), cas.node())
                    || index
                        .readers(cas.variable())
                        .noneMatch(other -> lastArrivals(other).findAny().isPresent()));
  }

  private Stream<Passage> lastArrivals(Site update) {
    Long step = update.access().isUpdate() ? Guards.stepOf(update).orElse(null) : null;
    if (step == null) {
      return Stream.empty();
    }
    Graph graph = update.graph();
    Value count = update.access().isCas() ? update.access().expected() : update.node().result();
    return graph.waysOn(count).stream()
        .filter(
            way ->
                graph.dominates(update.node(), way)
                    && Fact.at(way).success(update.node()).isEmpty())
        .filter(way -> isLast(Fact.at(way), count, step) && !graph.onlyThrows(way))
        .filter(
            way ->
                graph
                    .after(way, node -> graph.dominates(way, node))
                    .noneMatch(node -> node.role().blocks() || node.role() == Role.PAUSE))
        .map(way -> new Passage(Passage.Kind.LAST, update, way, Fact.at(way)));
  }

  /** Whether a count has come down to nothing, or up to a number of parties. */
  private static boolean isLast(Fact fact, Value count, long step) {
    boolean admitsFew =
        fact.given(count, Value.ZERO).orElse(false) || fact.given(count, Value.ONE).orElse(false);
    return step < 0
        ? admitsFew && !fact.given(count, MANY).orElse(true)
        : fact.holds()
            && fact.test() instanceof Operation test
            && test.operator() == Operator.EQUAL
            && !admitsFew
            && !fact.masks(count);
  }

  /** A loop that compares two loads of its own round is retrying, and waits for no one. */
  private static boolean validates(List<Site> reads) {
    return reads.stream()
        .anyMatch(
            read ->
                reads.stream()
                    .anyMatch(
                        other ->
                            !other.equals(read)
                                && read.samePlace(other.node())
                                && read.graph().dominates(read.node(), other.node())));
  }
}
