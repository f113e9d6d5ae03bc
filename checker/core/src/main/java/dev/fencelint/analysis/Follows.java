package dev.fencelint.analysis;

import dev.fencelint.analysis.Follow.Kind;
import dev.fencelint.analysis.Paths.Step;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Order;
import dev.fencelint.ir.Target.ElementOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds where a loaded value is followed. */
public final class Follows {
  /** More follows of one load than this add time and no new kind of answer. */
  private static final int MOST_FOLLOWS = 32;

  private final View view;
  private final Map<Site, List<Follow>> all = new HashMap<>();

  Follows(View view) {
    this.view = view;
  }

  /** The follows of a value, ordered or not, that could reach what a writer published. */
  public List<Follow> all(Site load) {
    return all.computeIfAbsent(
        load,
        site -> {
          Map<List<Object>, Follow> found = new LinkedHashMap<>();
          search(
              site,
              node -> false,
              follow -> {
                found.putIfAbsent(
                    List.of(follow.trail().node(), Set.copyOf(follow.trail().facts())), follow);
                return found.size() >= MOST_FOLLOWS;
              });
          return List.copyOf(found.values());
        });
  }

  /** The first accepted follow that some path reaches from a relaxed read with no acquire. */
  public Optional<Follow> firstUnacquired(Site load, Predicate<Follow> accepted) {
    return search(load, node -> acquires(load, node), accepted);
  }

  /** The first accepted follow that some path reaches before a barrier. */
  public Optional<Follow> search(Site load, Predicate<Node> barrier, Predicate<Follow> accepted) {
    if (!load.access().yieldsValue()) {
      return Optional.empty();
    }
    Set<Variable> data = view.publications().guardedBy(load.variable());
    List<Follow> found = new ArrayList<>();
    load.paths()
        .search(
            load.node(),
            Set.of(load.node().result()),
            trail -> {
              Optional<Follow> follow =
                  kind(load, trail, data)
                      .map(kind -> new Follow(load, kind, trail))
                      .filter(accepted);
              follow.ifPresent(found::add);
              return follow.isPresent()
                  ? Step.FOUND
                  : barrier.test(trail.node())
                          || isOwnValue(load, trail)
                          || isOver(load, trail, data)
                      ? Step.STOP
                      : Step.GO;
            });
    return found.stream().findFirst();
  }

  /** Whether a node keeps all earlier loads before all later ones. */
  public static boolean isLoadFence(Node node) {
    return node.event() instanceof Fence fence && fence.kind().ordersLoads();
  }

  /**
   * Whether plain code walks from field to field, in a class that does so behind a leading fence
   * and trusts the processor to keep dependent loads in order.
   */
  public boolean leansOnDependency(Follow follow) {
    Site load = follow.load();
    return load.access().via() == null
        && follow.kind() != Kind.GUARD
        && view.readers(load.variable())
            .anyMatch(
                other ->
                    other.access().via() == null
                        && other.graph().before(other.node()).anyMatch(Follows::isLoadFence)
                        && (other.equals(load)
                            || firstUnacquired(
                                    other,
                                    any -> any.kind() == Kind.READ || any.kind() == Kind.RETURN)
                                .isPresent()));
  }

  /**
   * Whether a volatile read stands between a plainly indexed element and its use. That was the
   * idiom before fences: the read pins the compiler, and the dependency the processor.
   */
  public static boolean leansOnVolatileRead(Follow follow) {
    Access load = follow.load().access();
    return load.via() == null
        && load.target() instanceof ElementOf
        && follow.kind() != Kind.GUARD
        && follow.trail().nodes().stream()
            .anyMatch(
                node ->
                    node.event() instanceof Access access
                        && access.mode().read() == Order.VOLATILE);
  }

  /** Whether a read acquires, by its own order or by the fence that comes next. */
  public static boolean isAcquiring(Site load) {
    return load.access().mode().read().acquires()
        || load.node().successors().stream().anyMatch(Follows::isLoadFence);
  }

  /** Whether a node makes up for a read that did not acquire. */
  private boolean acquires(Site load, Node node) {
    return isLoadFence(node)
        || (load.samePlace(node) && node.access().mode().read().acquires())
        || (load.method().synchronizes(node) && !isIdleLock(load, node));
  }

  /** A lock that no winner of a CAS holds tells the loser nothing of the winner's writes. */
  private boolean isIdleLock(Site cas, Node node) {
    return cas.access().isCas()
        && node.event() instanceof Monitor
        && view.writers(cas.variable()).noneMatch(Site::isLocked);
  }

  /** Whether the path has just shown the value to be one that this thread had already. */
  private static boolean isOwnValue(Site load, Trail trail) {
    if (!(trail.node().event() instanceof Assume assume)) {
      return false;
    }
    Fact fact = Fact.of(trail.resolve(assume.condition()));
    Optional<Value> other = fact.comparedWith(load.node().result()).filter(value -> fact.holds());
    if (other.isEmpty()) {
      return false;
    } else if (load.access().isCas()) {
      return other.get().equals(trail.resolve(load.access().expected()))
          || other.get().equals(Value.NULL);
    }
    return !load.access().type().isPrimitive()
        && !(other.get() instanceof FinalField)
        && !isRelaxedRead(other.get());
  }

  private static boolean isRelaxedRead(Value value) {
    return value instanceof Result result
        && result.node().event() instanceof Access access
        && access.mode().read().isRelaxed();
  }

  private static boolean isOver(Site load, Trail trail, Set<Variable> data) {
    return trail.node().event() instanceof Merge
        && load.paths().isSpent(trail)
        && (data.isEmpty() || trail.facts().isEmpty());
  }

  private Optional<Kind> kind(Site load, Trail trail, Set<Variable> data) {
    Node node = trail.node();
    Mutability mutability = view.mutability();
    TypeRef type = load.access().type();
    if (node.event() instanceof Access access && access.reads() && !access.isFinal()) {
      if (trail.is(access.target().holder())) {
        return Optional.of(Kind.READ);
      } else if (type.isPrimitive() && trail.carries(access.target().index())) {
        return Optional.of(Kind.INDEX);
      } else if (access.mode().read().isRelaxed()
          && data.contains(load.at(node).variable())
          && !load.samePlace(node)
          && !trail.facts().isEmpty()) {
        return Optional.of(Kind.GUARD);
      }
    } else if (node.event() instanceof Call call && !type.isPrimitive() && readsOperands(call)) {
      boolean on = trail.is(call.receiver()) && mutability.mayHaveState(call.receiverType());
      boolean with =
          IntStream.range(0, call.arguments().size())
                  .anyMatch(
                      i ->
                          trail.is(call.arguments().get(i))
                              && !Contract.UNACQUIRED.isOn(call.method(), i + 1))
              && mutability.mayHaveState(type);
      return on || with ? Optional.of(Kind.CALL) : Optional.empty();
    } else if (node.event() instanceof Return end
        && node.frame().depth() == 0
        && load.method().hasUnseenCallers()
        && !Contract.UNACQUIRED.binds(node.frame().method(), view.program())) {
      TypeRef result = node.frame().method().result();
      boolean hands =
          type.isPrimitive()
              ? !result.equals(TypeRef.BOOLEAN) && trail.carries(end.value())
              : trail.is(end.value())
                  && mutability.mayHaveState(result)
                  && mutability.mayHaveState(type);
      return hands ? Optional.of(Kind.RETURN) : Optional.empty();
    }
    return Optional.empty();
  }

  private static boolean readsOperands(Call call) {
    return switch (call.role()) {
      case PURE, UNPARK, PARK, PAUSE, HOLDS_LOCK -> false;
      default -> !Races.isMonitorCall(call);
    };
  }
}
