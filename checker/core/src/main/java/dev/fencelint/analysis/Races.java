package dev.fencelint.analysis;

import dev.fencelint.ir.Event.Access;
import dev.fencelint.ir.Event.Call;
import dev.fencelint.ir.Event.Fence;
import dev.fencelint.ir.Node;
import dev.fencelint.ir.Role;
import dev.fencelint.ir.Trait;
import dev.fencelint.ir.TypeRef;
import dev.fencelint.ir.Value;
import dev.fencelint.ir.Value.Constant;
import dev.fencelint.ir.Value.Operation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tells whether a write and a read of one variable can run with nothing to order them. */
public final class Races {
  /** What stands for all hand-offs through libraries, among the variables that order accesses. */
  private static final Object LIBRARY = "library";

  private final View view;
  private final Map<Site, Set<Object>> acquiredBefore = new HashMap<>();
  private final Map<Site, Set<Object>> releasedAfter = new HashMap<>();

  private final Map<Variable, Boolean> singleWriter = new HashMap<>();
  private final Map<Site, Boolean> validated = new HashMap<>();

  Races(View view) {
    this.view = view;
  }

  /** The writes of other threads that a read may meet. */
  public Stream<Site> writersAgainst(Site load) {
    return isOwners(load)
        ? Stream.empty()
        : view.writers(load.variable()).filter(store -> mayRace(store, load));
  }

  /** The reads of other threads that may meet a write. */
  public Stream<Site> readersAgainst(Site store) {
    return view.readers(store.variable()).filter(load -> mayRace(store, load) && !isOwners(load));
  }

  /** Whether a read is the owner's, or holds a lock that every writer in view holds. */
  boolean isSafeWithoutAcquire(Site load) {
    return isOwners(load)
        || isValidated(load)
        || (load.isLocked() && view.writers(load.variable()).allMatch(load::sharesLockWith));
  }

  /** Whether the holder is private, or the store holds a lock that every reader in view holds. */
  boolean isSafeWithoutRelease(Site store) {
    return store.isPrivate()
        || (store.isLocked() && view.readers(store.variable()).allMatch(store::sharesLockWith));
  }

  /** Whether another thread may write the variable while this read runs. */
  public boolean mayChange(Site load) {
    return writersAgainst(load).findAny().isPresent() || hasOnlyUnseenWriters(load);
  }

  /** Whether a read must see the value that an earlier one acquired, since it is set only once. */
  public boolean isAcquiredAlready(Site load) {
    return load.graph()
            .dominators(load.node())
            .anyMatch(node -> load.samePlace(node) && node.access().mode().read().acquires())
        && isSetOnce(load);
  }

  /** Whether a release, or a library's hand-off, comes after a store. */
  public boolean isReleasedLater(Site store) {
    return !releasedAfter(store).isEmpty();
  }

  /** Whether no write is in view, though code out of view could make one. */
  private boolean hasOnlyUnseenWriters(Site load) {
    return load.isAtomic()
        && !load.access().isPlain()
        && view.writers(load.variable()).findAny().isEmpty()
        && isOpen(load.variable());
  }

  /** Whether code out of view can access a variable. */
  public boolean isOpen(Variable variable) {
    return variable.field().filter(field -> field.is(Trait.PRIVATE)).isEmpty();
  }

  public boolean mayRace(Site store, Site load) {
    return mayRace(store, load, store.variable());
  }

  /** Whether they race, if the ordering of one variable is left out of account. */
  public boolean mayRace(Site store, Site load, Variable ignored) {
    if (store.isPrivate()
        || load.isPrivate()
        || store.sharesLockWith(load)
        || differInIndex(store, load)
        || isHeader(load, store)
        || validated.computeIfAbsent(load, Races::isValidated)) {
      return false;
    }
    Set<Object> released = releasedAfter(store);
    // Plain code beside a start, join or queue leans on it; an opaque access says that it does not.
    if (store.access().isPlain()
        && load.access().isPlain()
        && ((released.contains(LIBRARY) && startsThreadAfter(store))
            || acquiredBefore(load).contains(LIBRARY))) {
      return false;
    }
    for (Object variable : released) {
      if (!variable.equals(ignored)
          && !variable.equals(store.variable())
          && acquiredBefore(load).contains(variable)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether all writes in view set the variable by a CAS from its first value, and no others can.
   */
  public boolean isSetOnce(Site site) {
    return !isOpen(site.variable())
        && view.writers(site.variable())
            .map(Site::access)
            .allMatch(
                write ->
                    write.isCas()
                        && (write.expected().equals(Value.NULL)
                            || write.expected().equals(Value.ZERO)));
  }

  /** Whether a relaxed read is by the one thread at a time that writes the variable. */
  boolean isOwners(Site load) {
    if (!load.access().isLoad()
        || load.access().mode().read().acquires()
        || !hasSingleWriter(load.variable())) {
      return false;
    }
    boolean writes =
        load.method().accesses().stream()
            .anyMatch(
                node ->
                    node.access().writes()
                        && (!node.access().isUpdate() || load.samePlace(node))
                        && (load.samePlace(node)
                            || node.access().target().holder().equals(load.node().result())));
    return writes || (load.access().isPlain() && isOwnersMode(load));
  }

  /** A load and then a store, with no lock or CAS, is right only if no other thread writes. */
  private boolean hasSingleWriter(Variable variable) {
    Boolean known = singleWriter.get(variable);
    if (known == null) {
      List<Site> writers = view.writers(variable).filter(store -> !store.isBareAccessor()).toList();
      known =
          Contract.SINGLE_WRITER.isOn(variable)
              || (writers.stream().noneMatch(store -> store.access().isUpdate())
                  && writers.stream().anyMatch(this::overwritesOwnRead)
                  && view.sites(variable).stream().anyMatch(Site::isAtomic));
      singleWriter.put(variable, known);
    }
    return known;
  }

  /**
   * Clearing a variable shows nothing: that is how a consumer takes what another thread put there.
   */
  private boolean overwritesOwnRead(Site store) {
    return !store.isLocked()
        && !store.access().stored().equals(Value.NULL)
        && store
            .graph()
            .dominators(store.node())
            .filter(node -> store.samePlace(node) && node.access().isLoad())
            .anyMatch(node -> view.guards().lazyStore(store.at(node)).isEmpty());
  }

  /** Constant indices into a caller's array name a header, which computed indices stay clear of. */
  private static boolean isHeader(Site load, Site store) {
    return load.variable().field().isEmpty()
        && load.access().via() == null
        && load.access().target().index() instanceof Constant
        && store.access().target().index() instanceof Operation;
  }

  static boolean differInIndex(Site a, Site b) {
    Value first = a.access().target().index();
    Value second = b.access().target().index();
    return first instanceof Constant && second instanceof Constant && !first.equals(second);
  }

  private static boolean startsThreadAfter(Site store) {
    return store
        .method()
        .calls(Role.WAKE::equals)
        .anyMatch(node -> store.graph().precedes(store.node(), node));
  }

  /** Whether a read stands between the start and the validation of an optimistic read. */
  public static boolean isValidated(Site load) {
    return load.method()
            .calls(Role.OPTIMISTIC::equals)
            .anyMatch(node -> load.graph().precedes(node, load.node()))
        && load.method()
            .calls(Role.VALIDATE::equals)
            .anyMatch(node -> load.graph().reaches(load.node(), node));
  }

  private Set<Object> acquiredBefore(Site load) {
    return acquiredBefore.computeIfAbsent(
        load,
        site -> {
          Set<Object> acquired = new HashSet<>();
          Set<Object> read = new HashSet<>();
          for (Node node : site.graph().before(site.node()).toList()) {
            if (node.event() instanceof Access access && access.reads() && !access.isFinal()) {
              (access.mode().read().acquires() ? acquired : read).add(site.method().variable(node));
            } else if (node.event() instanceof Fence fence && fence.kind().ordersLoads()) {
              acquired.addAll(read);
            } else if (node.event() instanceof Call call
                && (call.role() == Role.RECEIVE || call.role() == Role.AWAIT)
                && !isMonitorCall(call)) {
              acquired.add(LIBRARY);
            }
          }
          return acquired;
        });
  }

  private Set<Object> releasedAfter(Site store) {
    return releasedAfter.computeIfAbsent(
        store,
        site -> {
          Set<Object> released = new HashSet<>();
          boolean fenced = false;
          for (Node node : site.graph().after(site.node(), any -> true).toList()) {
            if (node.event() instanceof Access access
                && access.writes()
                && (fenced || access.mode().write().releases())) {
              released.add(site.method().variable(node));
            } else if (node.event() instanceof Fence fence) {
              fenced |= fence.kind().ordersStores();
            } else if (node.event() instanceof Call call
                && (call.role() == Role.SEND
                    || call.role() == Role.WAKE
                    || call.role() == Role.AWAIT)
                && !isMonitorCall(call)) {
              released.add(LIBRARY);
            }
          }
          return released;
        });
  }

  /** Waiting and signalling order nothing beyond what their lock does. */
  static boolean isMonitorCall(Call call) {
    return (call.method().owner().equals(TypeRef.OBJECT) && !call.role().isSequential())
        || call.method().owner().simpleName().startsWith("Condition");
  }

  /**
   * Where other readers acquire, a plain read is the owner's, unless its own method rechecks it.
   */
  private boolean isOwnersMode(Site load) {
    List<Site> acquiring =
        view.readers(load.variable())
            .filter(other -> other.access().mode().read().acquires())
            .toList();
    return !acquiring.isEmpty()
        && acquiring.stream()
            .noneMatch(
                other -> other.method().equals(load.method()) && load.samePlace(other.node()));
  }
}
