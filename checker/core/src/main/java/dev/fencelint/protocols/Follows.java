package dev.fencelint.protocols;

import dev.fencelint.facts.Ordering;
import dev.fencelint.facts.Site;
import dev.fencelint.flow.Approach;
import dev.fencelint.flow.Barrier;
import dev.fencelint.flow.Fact;
import dev.fencelint.flow.PathSearch.Step;
import dev.fencelint.flow.Provenance;
import dev.fencelint.flow.SearchPath;
import dev.fencelint.index.AccessIndex;
import dev.fencelint.ir.Event;
import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Assume;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Merge;
import dev.fencelint.ir.Event.Monitor;
import dev.fencelint.ir.Event.New;
import dev.fencelint.ir.Event.Return;
import dev.fencelint.ir.MethodRef;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Target;
import dev.fencelint.ir.Target.CellOf;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.FinalField;
import dev.fencelint.ir.Value.Result;
import dev.fencelint.link.Contract;
import dev.fencelint.link.Mutability;
import dev.fencelint.protocols.Follow.Kind;
import dev.fencelint.threads.Threads;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds where a loaded value is followed. */
public final class Follows {

  private static final Set<String> LISTS =
      Set.of("java.util.ArrayList", "java.util.ArrayDeque", "java.util.LinkedList");

  private final AccessIndex index;
  private final Threads threads;
  private final Publications publications;
  private final Map<Site, List<Follow>> all = new HashMap<>();
  private final Map<Site, BitSet> guardable = new HashMap<>();

  public Follows(AccessIndex index, Threads threads, Publications publications) {
    this.index = index;
    this.threads = threads;
    this.publications = publications;
  }

  /**
   * The follows of a value, ordered or not, that could reach what a writer published. Some may be
   * infeasible.
   */
  public List<Follow> all(Site load) {
    List<Follow> known = all.get(load);
    if (known == null) {
      Map<List<Object>, Follow> found = new LinkedHashMap<>();
      if (canBeFollowed(load)) {
        for (SearchPath path :
            load.paths()
                .candidates(
                    load.node(),
                    Set.of(load.node().result()),
                    visitor(load, use -> true, node -> false, follow -> true))) {
          followAt(load, path)
              .ifPresent(
                  follow ->
                      found.putIfAbsent(List.of(path.node(), Set.copyOf(path.facts())), follow));
        }
      }
      known = List.copyOf(found.values());
      all.put(load, known);
    }
    return known;
  }

  /** The first accepted follow that some path reaches from a relaxed read with no acquire. */
  public Optional<Follow> firstUnacquired(Site load, Predicate<Follow> accepted) {
    return firstUnacquired(load, use -> true, accepted);
  }

  /** The search is shorter for knowing the only accesses whose guards can be accepted. */
  Optional<Follow> firstUnacquired(
      Site load, Predicate<Site> guardable, Predicate<Follow> accepted) {
    Predicate<Node> ordersReads = Ordering.fences(load.method(), Barrier.ACQUIRE_FOR_READ);
    Predicate<Node> ordersAll = Ordering.fences(load.method(), Barrier.ACQUIRE_FOR_WRITE);
    Optional<Follow> any =
        search(load, guardable, ordersReads.or(node -> makesUpFor(load, node)), accepted);
    return any.isPresent()
            || load.method().fences().stream().noneMatch(ordersReads.and(ordersAll.negate()))
        ? any
        : search(
            load,
            guardable,
            ordersAll.or(node -> makesUpFor(load, node)),
            follow -> follow.kind() == Kind.WRITE && accepted.test(follow));
  }

  /** The first accepted follow that some path reaches before a barrier. */
  public Optional<Follow> search(Site load, Predicate<Node> barrier, Predicate<Follow> accepted) {
    return search(load, use -> true, barrier, accepted);
  }

  private Optional<Follow> search(
      Site load, Predicate<Site> guardable, Predicate<Node> barrier, Predicate<Follow> accepted) {
    return canBeFollowed(load)
        ? load.paths()
            .search(
                load.node(),
                Set.of(load.node().result()),
                visitor(load, guardable, barrier, accepted))
            .flatMap(path -> followAt(load, path))
        : Optional.empty();
  }

  private Function<SearchPath, Step> visitor(
      Site load, Predicate<Site> guardable, Predicate<Node> barrier, Predicate<Follow> accepted) {
    Approach toGuarded =
        new Approach(
            node -> guardable(load).get(node.id()) && guardable.test(load.at(node)),
            barrier.or(load.node()::equals));
    return path ->
        followAt(load, path).filter(accepted).isPresent()
            ? Step.FOUND
            : barrier.test(path.node()) || isOwnValue(load, path) || isOver(load, path, toGuarded)
                ? Step.STOP
                : Step.GO;
  }

  /** A CAS that succeeds has read what it expected, which needs no second acquire. */
  private static boolean canBeFollowed(Site load) {
    return load.access().yieldsValue() || (load.access().isCas() && !expectsAcquiredValue(load));
  }

  static boolean expectsAcquiredValue(Site cas) {
    return Provenance.origins(cas.access().expected()).stream()
        .anyMatch(
            origin ->
                origin instanceof Result load
                    && load.node().reads()
                    && (load.node().access().mode().read().acquires()
                        || !cas.sameVariable(load.node())));
  }

  /** Whether a node that is no fence makes up for a read that did not acquire. */
  boolean makesUpFor(Site load, Node node) {
    if (load.samePlace(node)) {
      return node.access().mode().read().acquires();
    } else if (node.role().receives()) {
      return node.role() == Role.AWAIT
          || index.writers(load.variable()).anyMatch(threads::isSent)
          || index.writers(load.variable()).findAny().isEmpty();
    }
    return load.method().takesLock(node) && !isIdleLock(load, node) && !isTakenBy(load, node);
  }

  /** A spin lock orders nothing by the very read that is in question. */
  private static boolean isTakenBy(Site update, Node node) {
    return node.event() instanceof Assume
        && update.method().spinLocks().takenOn(update).contains(node);
  }

  /** A lock that no winner of a CAS holds tells the loser nothing of the winner's writes. */
  private boolean isIdleLock(Site cas, Node node) {
    return cas.access().isCas()
        && node.event() instanceof Monitor
        && index.writers(cas.variable()).noneMatch(Site::isLocked);
  }

  /** Whether the path has just shown the value to be one that this thread had already. */
  private static boolean isOwnValue(Site load, SearchPath path) {
    if (!(path.node().event() instanceof Assume assume) || load.access().type().isPrimitive()) {
      return false;
    }
    Fact fact = Fact.of(path.resolve(assume.condition()));
    Optional<Value> other = fact.comparedWith(load.node().result()).filter(value -> fact.holds());
    if (other.isEmpty()) {
      return false;
    } else if (load.access().isCas()) {
      return load.access().yieldsValue()
          && (other.get().equals(path.resolve(load.access().expected()))
              || other.get().equals(Value.NULL));
    }
    return !(other.get() instanceof FinalField)
        && !isRelaxedRead(other.get())
        && !(other.get() instanceof Result again && load.samePlace(again.node()));
  }

  private static boolean isRelaxedRead(Value value) {
    return value instanceof Result result
        && result.node().event() instanceof Access access
        && access.mode().read().isRelaxed();
  }

  private static boolean isOver(Site load, SearchPath path, Approach toGuarded) {
    return path.node().event() instanceof Merge
        && load.paths().isSpent(path)
        && (path.facts().isEmpty() || !toGuarded.isOpenAt(path.node()));
  }

  /** The ids of the accesses that a test of the value could guard. */
  private BitSet guardable(Site load) {
    BitSet uses = guardable.get(load);
    if (uses == null) {
      uses = new BitSet();
      for (Node node : load.method().accesses()) {
        Site use = load.at(node);
        boolean fits =
            node.access().isStore()
                ? load.isAtomic() && use.root().equals(load.root())
                : node.access().mode().read().isRelaxed() && !node.access().isFinal();
        uses.set(
            node.id(),
            fits
                && publications.guards(load.variable(), use)
                && !load.samePlace(node)
                && load.graph().reaches(load.node(), node)
                && !use.isPrivate());
      }
      guardable.put(load, uses);
    }
    return uses;
  }

  private Optional<Follow> followAt(Site load, SearchPath path) {
    Event event = path.node().event();
    Kind kind = null;
    if (event instanceof Access access && !access.isFinal()) {
      kind = byAccess(load, path, access);
    } else if (event instanceof Call call
        && load.access().yieldsValue()
        && isGiven(load, path, call)) {
      kind = Kind.CALL;
    } else if (path.node().isExit()
        && load.access().yieldsValue()
        && isReturned(load, path, ((Return) event).value())) {
      kind = Kind.RETURN;
    }
    return kind == null ? Optional.empty() : Optional.of(new Follow(load, kind, path));
  }

  private @Nullable Kind byAccess(Site load, SearchPath path, Access access) {
    if (path.is(access.target().holder())) {
      return access.reads() ? Kind.READ : Kind.WRITE;
    } else if (access.reads()
        && access.target() instanceof CellOf cell
        && cell.holder() instanceof FinalField held
        && path.is(held.holder())) {
      return Kind.READ;
    } else if (access.reads()
        && load.access().type().isPrimitive()
        && isIndexed(path, access.target())) {
      return Kind.INDEX;
    }
    return !path.facts().isEmpty() && guardable(load).get(path.node().id()) ? Kind.GUARD : null;
  }

  private static boolean isIndexed(SearchPath path, Target target) {
    Value holder = target.holder() instanceof FinalField held ? held.holder() : target.holder();
    return path.carries(target.index())
        || (holder instanceof Result element
            && element.node().reads()
            && element.node().access().isPlain()
            && path.carries(element.node().access().target().index()));
  }

  private boolean isGiven(Site load, SearchPath path, Call call) {
    TypeRef type = load.access().type();
    if (type.isPrimitive() || !readsOperands(call) || isPutAside(load.at(path.node()), call)) {
      return false;
    }
    Mutability mutability = index.linker().mutability();
    return (path.is(call.receiver()) && mutability.mayHaveState(call.receiverType()))
        || (mutability.mayHaveState(type)
            && IntStream.range(0, call.arguments().size())
                .anyMatch(
                    i ->
                        isOrHolds(path, call.arguments().get(i))
                            && !Contract.UNACQUIRED.isOn(call.method(), i + 1)));
  }

  private boolean isReturned(Site load, SearchPath path, Value value) {
    MethodRef method = load.method().method();
    if (!load.method().hasUnseenCallers()
        || Contract.UNACQUIRED.binds(method, index.linker().program())) {
      return false;
    }
    Mutability mutability = index.linker().mutability();
    return load.access().type().isPrimitive()
        ? !method.result().equals(TypeRef.BOOLEAN) && path.carries(value)
        : mutability.mayHaveState(load.access().type())
            && (path.is(value) ? mutability.mayHaveState(method.result()) : isOrHolds(path, value));
  }

  /** A closure can do with a value whatever the code that made it could. */
  private static boolean isOrHolds(SearchPath path, Value value) {
    return path.is(value)
        || (path.holds(value) && ((New) ((Result) value).node().event()).lambda() != null);
  }

  private static boolean readsOperands(Call call) {
    return switch (call.role()) {
      case UNPARK, PARK, PAUSE, WAIT, NOTIFY -> false;
      default -> !call.role().isPure();
    };
  }

  /**
   * A list of the method's own does not look at what it is given, and the search goes on where that
   * comes out.
   */
  private static boolean isPutAside(Site site, Call call) {
    String kind =
        (call.receiver() instanceof Result made && made.node().event() instanceof New created)
            ? created.type().name()
            : "";
    return call.role() == Role.KEEP
        && LISTS.contains(kind)
        && site.method()
            .calls(Role.FETCH::equals)
            .anyMatch(
                node ->
                    ((Call) node.event()).receiver().equals(call.receiver())
                        && site.graph().reaches(site.node(), node));
  }
}
