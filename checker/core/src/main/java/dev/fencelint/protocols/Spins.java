package dev.fencelint.protocols;

import dev.fencelint.facts.MethodFacts;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.Provenance;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target.FieldOf;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Operation;
import dev.fencelint.ir.Value.Phi;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.ir.Value.Unknown;
import dev.fencelint.link.Mutability;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds loops that can end only if another thread changes a variable which they read plainly. */
public final class Spins {

  private final Site head;
  private final List<Node> loop;

  private Spins(Site head) {
    this.head = head;
    this.loop = head.graph().loop(head.node());
  }

  /** The plain loads that a method's loops wait on. */
  public static Stream<Site> in(MethodFacts method) {
    return method.graph().nodes().stream()
        .filter(Node::isLoopHead)
        .flatMap(node -> new Spins(new Site(method, node)).awaited().stream());
  }

  private Optional<Site> awaited() {
    if (!loop.stream().allMatch(Spins::ordersNothing)) {
      return Optional.empty();
    }
    Set<Node> inside = new HashSet<>(loop);
    List<Set<Value>> exits =
        loop.stream()
            .filter(node -> node.event() instanceof Assume && !inside.contains(node.sibling()))
            .map(way -> Fact.at(way).test())
            .map(test -> test.mentions(Value.UNKNOWN) ? Set.of(Value.UNKNOWN) : inputs(test))
            .toList();
    boolean pauses =
        loop.stream()
            .anyMatch(
                node ->
                    node.event() instanceof Call call
                        && !call.role().isPure()
                        && !Mutability.asksValue(call));
    if (loop.stream()
        .anyMatch(
            node ->
                node.event() instanceof Assume
                    && comparesLoads(Fact.at(node).test())
                    && !inside.contains(node.sibling()))) {
      return Optional.empty();
    }
    if (!pauses && !exits.stream().allMatch(exit -> exit.stream().allMatch(this::isUnchanging))) {
      return Optional.empty();
    }
    return exits.stream()
        .filter(exit -> exit.stream().allMatch(this::isUnchanging))
        .flatMap(Set::stream)
        .flatMap(
            input ->
                input instanceof Result load && inside.contains(load.node())
                    ? Stream.of(head.at(load.node()))
                    : Stream.empty())
        .findFirst();
  }

  /**
   * The inputs of a test, with those of each question to an enum or a string in place of its
   * answer.
   */
  private static Set<Value> inputs(Value test) {
    return Provenance.inputs(test).stream()
        .flatMap(
            input ->
                input instanceof Result answer
                        && answer.node().event() instanceof Call call
                        && Mutability.asksValue(call)
                    ? call.operands().stream()
                        .flatMap(
                            operand ->
                                operand instanceof Unknown
                                    ? Stream.of(operand)
                                    : Provenance.inputs(operand).stream())
                    : Stream.of(input))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static boolean ordersNothing(Node node) {
    Event event = node.event();
    if (event instanceof Call call) {
      return call.role() == Role.PAUSE
          || call.role() == Role.PARK
          || call.role().isPure()
          || Mutability.asksValue(call);
    }
    return event instanceof Access access
        ? access.isPlain()
        : !(event instanceof Fence || event instanceof Monitor);
  }

  /** Whether nothing in the loop can make a value differ from one round to the next. */
  private boolean isUnchanging(Value value) {
    Node definition = Provenance.definition(value);
    if (definition == null || definition.id() < head.node().id()) {
      return !(value instanceof Unknown);
    } else if (value instanceof FinalField held) {
      return isUnchanging(held.holder());
    } else if (value instanceof Phi phi) {
      // A merge of constants changes with the branches before it, which this does not follow.
      return phi.operands().stream()
          .allMatch(operand -> operand instanceof Result && isUnchanging(operand));
    }
    if (!(definition.event() instanceof Access load)
        || loop.stream().anyMatch(node -> mayOverwrite(node, definition))) {
      return false;
    }
    return Stream.of(load.target().holder(), load.target().index())
        .noneMatch(part -> part.mentions(this::movesPlace));
  }

  private boolean movesPlace(Value part) {
    if (part instanceof FinalField held) {
      return movesPlace(held.holder());
    }
    return part instanceof Phi phi
        ? phi.merge().id() >= head.node().id()
        : (!(part instanceof Operation) && !isUnchanging(part));
  }

  private boolean mayOverwrite(Node node, Node load) {
    return node.event() instanceof Access store
        && store.writes()
        && (head.at(load).sameVariable(node)
            || !(store.target() instanceof FieldOf || load.access().target() instanceof FieldOf));
  }

  /**
   * A loop that ends when two of its own loads of one place agree ends at once if nothing changes.
   */
  private boolean comparesLoads(Value test) {
    return test instanceof Operation two
        && two.left() instanceof Result a
        && two.right() instanceof Result b
        && a.node().reads()
        && head.at(a.node()).samePlace(b.node())
        && loop.contains(a.node())
        && loop.contains(b.node());
  }
}
